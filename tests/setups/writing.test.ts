import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { GLOBAL, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG } from '../support/layers.ts'
import { realRequest } from '../support/real-request.ts'
import { pluginFiles } from '../trim/support.ts'
import { SERVER, setupUser, SKILL, VARIANT, withLayers } from './support.ts'

const PROFILE = 'home/.codex/team.config.toml'
const PROJECT = 'project/.codex/config.toml'
const OWN = `web_search = "disabled"\npersonality = "none"\n[agents]\nenabled = false\n[features]\nsleep_tool = false\n[[skills.config]]\nname = "deploy"\nenabled = false\n`
const TEAM = {
  keys: { include_environment_context: false, 'skills.bundled.enabled': false },
  layers: [{ title: 'Team', body: 'Review first.' }],
  base: '# Short\nBe brief.',
}

test.each([
  ['current', TEAM],
  ['previous', TEAM],
  ['current', { layers: [], base: null }],
])(
  'on the %s Codex, a profile gives the prompt that the setup does (%#)',
  async (version, setup) => {
    const codex = codexBinaries[version]
    const user = setupUser(
      {
        ...withLayers(`model_instructions_file = "opencodex-prompt-base/vvvvvv.md"\n${OWN}`),
        [VARIANT]: '# Mine\nMy base.',
        [SKILL]: skill('deploy'),
        [PROFILE]: 'model_reasoning_summary = "none" # kept\nfeatures.sleep_tool = false\n',
        'home/.codex/plain.config.toml': '',
      },
      codex,
    )
    await user.bring('Team', setup)
    const before = user.files()
    const { ignored } = await user.change('setup.write', { name: 'Team', to: 'profile' })
    expect(ignored).toEqual([])
    expect(user.files()).toEqual(before)
    expect(user.text(PROFILE)).toContain('model_reasoning_summary = "none" # kept\n')
    const underProfile = await realRequest(codex, user.scratch, { profile: 'team' })
    await user.use('Team')
    expect(underProfile).toEqual(await realRequest(codex, user.scratch, { profile: 'plain' }))
  },
)

test('a comparison and a cost are what Codex sends once the setup is used', async () => {
  const user = setupUser(withLayers(), codexBinaries.current)
  await user.bring('Team', TEAM)
  const compared = await user.change('setup.compare', { before: null, after: 'Team' })
  expect(compared.layers.find(({ id }) => id.includes('developer')).diff).toContain(
    '+Review first.',
  )
  expect(compared.choices).toContainEqual(
    expect.objectContaining({ key: 'include_environment_context', changesSafety: true }),
  )
  expect(await user.change('setup.cost', { name: 'Team' })).toEqual(compared.after)
  const { stack, difference } = await user.use('Team')
  expect(stack.totals.bytes).toBe(compared.after.bytes)
  expect(difference.bytes).toBe(compared.after.bytes - compared.before.bytes)
})

test("a project's file has no path of this machine, and what Codex ignores is named", async () => {
  const codex = codexBinaries.current
  const own = `${SERVER}[plugins."kit@shop"]\nenabled = true\n`
  const user = setupUser({ ...pluginFiles('kit'), [CONFIG]: own, [SKILL]: skill('deploy') }, codex)
  const { project, root } = user.scratch
  await user.bring('Team', {
    ...TEAM,
    skillsOff: ['deploy'],
    serversOff: ['docs'],
    pluginsOff: ['kit@shop'],
  })
  const request = { target: { ...GLOBAL, project }, name: 'Team', to: 'project' }
  const untrusted = await user.call('setup.write', { ...request, dryRun: true })
  expect(untrusted.ignored).toContainEqual({
    key: 'developer_instructions',
    why: expect.stringContaining('trust'),
  })
  expect(user.text(PROJECT)).toBe(null)

  user.scratch.write({ [CONFIG]: `${own}[projects."${project}"]\ntrust_level = "trusted"\n` })
  const { ignored } = await user.call('setup.write', request)
  expect(ignored.map(({ key }) => key)).toEqual([
    'skills.config',
    'mcp_servers.docs.enabled',
    'host_skills.instructions',
  ])
  expect(user.text(PROJECT)).not.toMatch(new RegExp(`${root}|mcp_servers|features`))
  expect(Object.fromEntries(await realRequest(codex, user.scratch))).toMatchObject({
    'model.base_instructions': TEAM.base,
    'generic.developer_instructions': 'Review first.',
    'host_skills.instructions': expect.not.stringContaining('kit:kit'),
  })
})

test("a file is written again over our own texts, but never over someone's own", async () => {
  const user = setupUser({ [PROJECT]: 'model = "gpt-5.5"\n' })
  const write = (name) => user.call('setup.write', { target: user.target, name, to: 'project' })
  await user.bring('Team', TEAM)
  await user.bring('Next', { layers: [{ title: 'N', body: 'Next.' }], base: 'Other base.' })
  await user.bring('Stock', { layers: [], base: null })
  await write('Team')
  expect(await write('Team')).toMatchObject({ changeId: null })
  await write('Next')
  expect(user.text('project/.codex/base-prompt.md')).toBe('Other base.')
  const written = user.text(PROJECT)
  await write('Stock')
  expect(user.text(PROJECT)).toBe('model = "gpt-5.5"\n')
  await user.call('history.undo')
  expect(user.text(PROJECT)).toBe(written)

  for (const edit of [
    { [PROJECT]: written.replace('Next.', 'By hand.') },
    { [PROJECT]: written, 'project/.codex/base-prompt.md': 'By hand.' },
    { [PROJECT]: 'developer_instructions = "Ours"\n' },
  ]) {
    user.scratch.write(edit)
    await expect(write('Team')).rejects.toMatchObject({ code: 'own-instructions' })
  }
})

test('a profile holds when servers, plugins and variants change after it', async () => {
  const codex = codexBinaries.current
  const plugins = (kit, box) =>
    `[plugins."kit@shop"]\nenabled = ${kit}\n[plugins."box@shop"]\nenabled = ${box}\n`
  const user = setupUser(
    {
      ...pluginFiles('kit'),
      ...pluginFiles('box'),
      [CONFIG]: `${plugins(false, true)}${SERVER}enabled = false\n`,
      [VARIANT]: '# Mine\nMy base.',
    },
    codex,
  )
  const { scratch } = user
  const under = async (profile) =>
    Object.fromEntries(await realRequest(codex, scratch, { profile }))
  await user.save('Team')
  const { ignored } = await user.change('setup.write', { name: 'Team', to: 'profile' })
  expect(ignored.map(({ key }) => key)).toEqual(['mcp_servers.docs.enabled'])

  const chosen = 'model_instructions_file = "opencodex-prompt-base/vvvvvv.md"\n'
  scratch.write({ [CONFIG]: chosen + plugins(true, false) })
  const team = await under('team')
  expect(team['model.base_instructions']).not.toContain('My base.')
  expect(team['host_skills.instructions']).toContain('box:box')
  expect(team['host_skills.instructions']).not.toContain('kit:kit')

  await user.save('Terse')
  await user.change('setup.write', { name: 'Terse', to: 'profile' })
  scratch.write({ [CONFIG]: '' })
  rmSync(join(scratch.root, VARIANT))
  rmSync(join(scratch.codexHome, 'plugins'), { recursive: true })
  expect((await under('terse'))['model.base_instructions']).toBe('# Mine\nMy base.')
})

test("a project's file holds no credential from a key's text", async () => {
  const hint = `root_agent_usage_hint_text = "Use ghp_${'aB3dE5gH7'.repeat(4)}"`
  const user = setupUser({ [CONFIG]: `[features.multi_agent_v2]\n${hint}\n` })
  await user.save('Team')
  const writing = user.call('setup.write', { target: user.target, name: 'Team', to: 'project' })
  await expect(writing).rejects.toMatchObject({ code: 'holds-secret' })
})

test('nothing is written outside its place', async () => {
  const user = setupUser({ [CONFIG]: '' })
  await user.bring('Team', {})
  const write = (more) => user.change('setup.write', { name: 'Team', to: 'profile', ...more })
  await expect(write({ profile: '../x' })).rejects.toMatchObject({ code: 'invalid-name' })
  const { project, home, configPath } = user.scratch
  mkdirSync(join(project, '.codex'))
  symlinkSync(configPath, join(project, '.codex/config.toml'))
  for (const folder of [project, home, null]) {
    const writing = write({ to: 'project', target: { ...GLOBAL, project: folder } })
    await expect(writing).rejects.toMatchObject({ code: 'bad-project' })
  }
})
