import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { expect, test } from 'vitest'
import { openApp } from '../support/app.ts'
import { CONFIG, owned } from '../support/layers.ts'
import { SERVER, setupUser, VARIANT, withLayers } from './support.ts'

const OWN = `web_search='disabled' # mine\napproval_policy = "on-request"\n\n[features]\n# why\ngoals = false\nother = 1\n\n${SERVER}\n[[skills.config]] # noisy\nname = "x"\nenabled = false\n`
const OTHER = {
  keys: { personality: 'none', 'agents.enabled': false },
  serversOff: ['docs'],
  layers: [
    { title: 'C', body: 'Three.' },
    { title: 'B', body: 'Two.' },
  ],
}

test('a switch is one change, and there and back gives the same bytes', async () => {
  const user = setupUser(withLayers(OWN))
  const original = user.files()
  await user.save('A')
  await user.bring('B', OTHER)
  await user.bring('C', { keys: { 'features.goals': true } })
  expect(user.files()).toEqual(original)

  await user.use('b')
  expect(parse(user.text(CONFIG))).toMatchObject({
    developer_instructions: 'Three.\n\nTwo.',
    personality: 'none',
    mcp_servers: { docs: { enabled: false } },
  })
  expect(user.text(CONFIG)).not.toMatch(/web_search|goals|"x"/)
  expect(await user.call('setups.read')).toMatchObject({ current: 'B' })
  await user.call('history.undo')
  expect(user.files()).toEqual(original)
  expect(await user.call('setups.read')).toMatchObject({ current: 'A' })

  for (const name of ['B', 'C', 'A']) await user.use(name)
  expect(user.files()).toEqual(original)
  expect(await user.use('A')).toMatchObject({ changeId: null })
})

test('a comment written between two switches stays', async () => {
  const user = setupUser(withLayers(OWN))
  await user.save('A')
  await user.bring('B', OTHER)
  await user.use('B')
  user.scratch.write({ [CONFIG]: `${user.text(CONFIG)}# later\n` })
  await user.use('A')
  expect(user.text(CONFIG)).toContain('# later')
  expect(await user.setup('A')).toMatchObject({ departures: [] })
})

test('an undo after a later change of layers takes the keys and the variant back too', async () => {
  const user = setupUser(withLayers(OWN))
  const before = parse(user.text(CONFIG))
  await user.bring('B', { ...OTHER, base: '# Short\nBe brief.' })
  const { changeId } = await user.use('B')
  await user.add('Later', 'Four.')
  await user.call('history.undo', { id: changeId })
  expect(parse(user.text(CONFIG))).toEqual({
    ...before,
    developer_instructions: 'One.\n\nThree.\n\nFour.',
  })
  expect(await user.call('bases.read')).toMatchObject({ variants: [] })
})

test('an edited layer keeps its edit, a deleted one comes back, and a new one goes off', async () => {
  const user = setupUser({ ...withLayers(), [VARIANT]: 'No heading.\n' })
  await user.change('base.use', { id: 'vvvvvv' })
  await user.save('A')
  const [{ id, title, revision }] = (await user.state()).layers
  await user.change('layer.edit', { id, title, revision, body: 'One, better.' })
  expect(await user.setup('A')).toMatchObject({ departures: [] })
  await user.change('layer.delete', { id: 'cccccc' })
  await user.change('base.delete', { id: 'vvvvvv' })
  await user.add('New', 'Four.')
  expect((await user.setup('A')).departures).toMatchObject([
    { kind: 'layer', name: 'New', value: null },
    { kind: 'layer', name: 'C', live: null },
    { kind: 'base', live: null },
  ])
  await user.use('A')
  expect(user.value()).toBe('One, better.\n\nThree.')
  expect((await user.state()).layers).toHaveLength(4)
  expect(user.text(VARIANT)).toBe('No heading.\n')
})

test('a server that is gone gets no table, and a new one is left alone', async () => {
  const user = setupUser({ [CONFIG]: `${SERVER}enabled = false\n[plugins."p@m"]\n` })
  await user.save('A')
  const later = '[mcp_servers.fresh]\ncommand = "x"\nenabled = false\n'
  user.scratch.write({ [CONFIG]: later })
  expect(await user.setup('A')).toMatchObject({ departures: [] })
  await user.use('A')
  expect(user.text(CONFIG)).toBe(later)
})

test('approvals and the sandbox are no part of a setup, and other safety keys are named', async () => {
  const loose = 'approval_policy = "never"\nsandbox_mode = "danger-full-access"\n'
  const user = setupUser({
    [CONFIG]: `${loose}[features]\nexec_permission_approvals = true\nshell_tool = false\n`,
  })
  await user.save('Loose')
  const strict = 'sandbox_mode = "read-only"\n[features]\nrequest_permissions_tool = true\n'
  user.scratch.write({ [CONFIG]: strict })
  const { summary } = await user.use('Loose')
  expect(user.text(CONFIG)).toBe(`${strict}shell_tool = false\n`)
  expect(summary).toContain('bears on safety: Shell')
})

test.each([
  ['foreign-instructions', { [CONFIG]: 'developer_instructions = "Mine"\n' }],
  ['needs-repair', { ...withLayers(), [CONFIG]: owned('Edited') }],
  ['foreign-base', { [CONFIG]: 'model_instructions_file = "mine.md"\n' }],
])('what was written elsewhere is not overwritten: %s', async (code, files) => {
  const user = setupUser()
  await user.save('Stock')
  user.scratch.write(files)
  const before = user.files()
  await expect(user.use('Stock')).rejects.toMatchObject({ code })
  expect(user.files()).toEqual(before)
  expect(await user.setup('Stock')).toMatchObject({
    problem: expect.any(String),
    departures: [{ live: 'set elsewhere' }],
  })
})

test("a setup saved beside someone's own instructions leaves them alone", async () => {
  const own = 'developer_instructions = "Mine"\nmodel_instructions_file = "mine.md"\n'
  const user = setupUser({ [CONFIG]: own })
  await user.save('A')
  user.scratch.write({ [CONFIG]: `${own}personality = "none"\n` })
  await user.use('A')
  expect(user.text(CONFIG)).toBe(own)
})

test('names are in any script, without regard to case, and for one Codex home', async () => {
  const user = setupUser()
  await user.call('setups.read')
  expect(existsSync(join(user.scratch.dataHome, 'setups.db'))).toBe(false)
  for (const name of ['Straße', '검토', 'Ὀδός']) await user.save(name)
  for (const name of ['STRASSE', '검토'.normalize('NFD'), ' ὈΔΌΣ'])
    await expect(user.save(name)).rejects.toMatchObject({ code: 'name-taken' })
  for (const name of [' ', '\u200b', 'x'.repeat(61)])
    await expect(user.save(name)).rejects.toMatchObject({ code: 'invalid-name' })
  const renaming = user.call('setup.rename', { name: '검토', to: 'straße' })
  await expect(renaming).rejects.toMatchObject({ code: 'name-taken' })
  await user.call('setup.rename', { name: 'strasse', to: 'STRASSE' })
  const { setups } = await user.call('setup.delete', { name: '검토' })
  expect(setups.map(({ name }) => name)).toEqual(['STRASSE', 'Ὀδός'])

  const other = openApp(user.scratch, { env: { CODEX_HOME: user.scratch.project } })
  expect(await other.call('setups.read')).toEqual({ setups: [], current: null })
  user.scratch.write({ [CONFIG]: 'broken =' })
  expect((await user.setup('STRASSE')).problem).toContain('not valid TOML')
})

test('there are 50 setups at most, and one of them can still be replaced', async () => {
  const user = setupUser()
  for (let count = 1; count <= 50; count++) await user.save(`${count}`)
  await expect(user.save('51')).rejects.toMatchObject({ code: 'too-many-setups' })
  expect(await user.save('7', { replace: true })).toMatchObject({ current: '7' })
})
