import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli, scratchUser, skill } from '../support/app.ts'
import { CONFIG, layer, owned, STORE, storeOf } from '../support/layers.ts'
import { SERVER, setupFile, setupUser, SKILL, VARIANT, withLayers } from './support.ts'

test('a file carries the texts and the choices to a teammate, and no path or secret', async () => {
  const user = setupUser({ [SKILL]: skill('deploy'), [VARIANT]: '# Short\nBe brief.' })
  const { home, root } = user.scratch
  user.scratch.write({
    [CONFIG]: `personality = "none"\n${SERVER}enabled = false\nenv = { KEY = "hunter2" }\n[[skills.config]]\npath = "${join(root, SKILL)}"\nenabled = false\n`,
  })
  await user.add('Notes', `Read ${home}/notes first. You are Claude.`)
  await user.change('base.use', { id: 'vvvvvv' })
  await user.save('My team/1')
  const { name, text } = await user.call('setup.export', { name: 'My team/1' })
  expect(name).toBe('My-team-1.setup.json')
  expect(text).not.toMatch(new RegExp(`${root}|hunter2|/bin/false`))

  const mate = setupUser(withLayers())
  expect(await mate.change('setup.previewImport', { text })).toMatchObject({
    name: 'My team/1',
    texts: [{ warnings: [{ kind: 'identity' }] }, { kind: 'base', title: 'Short' }],
    notes: [expect.stringContaining('“deploy”'), expect.stringContaining('“docs”')],
  })
  await mate.call('setup.import', { text, name: 'Theirs' })
  await mate.use('Theirs')
  expect(mate.value()).toBe('Read ~/notes first. You are Claude.')
  expect(mate.text(CONFIG)).toMatch(/name = "deploy"\nenabled = false/)
  expect(mate.text(CONFIG)).not.toContain('mcp_servers')
  expect((await mate.state()).layers).toHaveLength(4)

  await user.add('Key', `Use ghp_${'aB3dE6gH9k'.repeat(4)}`)
  await user.save('Leaky')
  const leak = user.call('setup.export', { name: 'Leaky' })
  await expect(leak).rejects.toMatchObject({ code: 'holds-secret' })
})

test('an import switches no server or plugin on', async () => {
  const config = `[features]\nplugins = false\n${SERVER}enabled = false\n[plugins."p@m"]\nenabled = false\n`
  const user = setupUser({ [CONFIG]: config })
  await user.bring('Team', { keys: { 'features.plugins': true } })
  await user.use('Team')
  expect(user.text(CONFIG)).toBe(config)
})

test('a file with anything but prompt keys is refused, by name', async () => {
  const user = setupUser()
  const keys = [
    ...['approval_policy', 'sandbox_mode', 'notify', 'openai_base_url', 'model_provider', 'hooks'],
    ...['model_instructions_file', 'mcp_servers.x.command', 'mcp_servers.x.enabled', 'constructor'],
    ...['features.exec_permission_approvals', 'features.request_permissions_tool', '__proto__'],
  ]
  const cases = [
    ...keys.flatMap((key) => [
      [setupFile({ keys: { [key]: true } }), `"${key}" is not`],
      [setupFile({ [key]: true }), `"${key}" is not`],
    ]),
    [setupFile({ keys: { 'agents.enabled': 'no' } }), 'must be true or false'],
    [setupFile({ layers: [{ title: 'T', body: 'x', path: '/x' }] }), '"layers.0.path"'],
    [setupFile({ layers: [{ title: 'T', body: 'x'.repeat(65_537) }] }), 'over the limit'],
    [setupFile({ layers: [{ title: 'T', body: '\u001b[2J' }] }), 'control character'],
    [setupFile({ base: ' ' }), 'no text'],
    [setupFile({ base: 'x'.repeat(1_100_000) }), 'bytes at most'],
    [setupFile({ version: 2, more: 1 }), 'Update the app'],
    ['null', 'lacks "format"'],
    ['{"format":', 'not valid JSON'],
  ]
  for (const [text, cause] of cases)
    await expect(user.call('setup.import', { text, name: 'x' })).rejects.toThrow(cause)
  expect(await user.call('setups.read')).toMatchObject({ setups: [] })
})

test('the command previews an import, and asks before anything is lost', async () => {
  const layers = [{ title: 'Mine', body: 'Theirs.\r\n' }]
  const scratch = scratchUser({
    [CONFIG]: owned('Mine.'),
    [STORE]: storeOf(layer('a', 'Mine.')),
    'project/team.json': `\uFEFF${setupFile({ layers })}\r\n`,
  })
  const run = (...args) => cli(scratch, ['setup', ...args], { codex: '/no/codex' })
  const [preview, ...saves] = await Promise.all([
    run('import', 'team.json'),
    run('save', 'Mine'),
    run('save', 'MINE'),
  ])
  expect(preview.stdout).toMatch(/\| Theirs\.[^]*Not saved/)
  expect(saves.map(({ code }) => code).sort()).toEqual([0, 2])
  const [, unconfirmed] = await Promise.all([
    run('import', 'team.json', '--yes'),
    run('delete', 'mine'),
  ])
  expect(unconfirmed).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') })
  expect((await run('use', 'team')).stdout).toContain('+developer_instructions = "Theirs.\\n"')
  expect((await run('--json')).json()).toMatchObject({ current: 'Team', setups: [{}, {}] })
})
