import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { GLOBAL, openApp, rowOf, scratchUser, sentLayers } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'

const configOf = (scratch) => readFileSync(scratch.configPath, 'utf8')

describe.each(Object.entries(codexBinaries))('with %s Codex', (_version, codex) => {
  test('each switch changes what Codex sends next, by the difference that it reports', async () => {
    const original = '#:schema x\r\n[ skills ] # mine\r\nmax_context_tokens = 5000'
    const scratch = scratchUser({ 'home/.codex/config.toml': original })
    const { call, read, target } = openApp(scratch, { codex })
    let stack = await read()
    const switches = {
      permissions: 'permissions.instructions',
      collaboration: 'collaboration_mode.instructions',
      environment: 'environments.environment_context',
      apps: 'apps.instructions',
      skills: 'host_skills.instructions',
      agents: 'multi_agent.role_instructions',
    }
    for (const [id, layer] of Object.entries(switches)) {
      expect(rowOf(stack, layer).control.toggle).toMatchObject({ inFile: null, effective: true })
      const changed = await call('toggle.set', {
        target,
        id,
        value: 'off',
        revision: stack.config.revision,
      })
      expect(changed.difference.bytes).toBe(changed.stack.totals.bytes - stack.totals.bytes)
      stack = changed.stack
      expect(rowOf(stack, layer)).toMatchObject({
        content: { reason: 'switched-off' },
        control: { toggle: { inFile: false } },
      })
    }
    const real = await realRequest(codex, scratch)
    expect(real).toEqual(sentLayers(stack))
    expect(real.map(([id]) => id).filter((id) => Object.values(switches).includes(id))).toEqual([])

    for (const id of Object.keys(switches))
      await call('toggle.set', { target, id, value: 'default' })
    expect(configOf(scratch)).toBe(original)
  })
})

test('a profile and a project that override a switch are named, the project first', async () => {
  const scratch = scratchUser({
    'home/.codex/p.config.toml':
      'include_environment_context = true\ninclude_permissions_instructions = true',
    'project/.codex/config.toml': 'include_permissions_instructions = false',
  })
  scratch.write({
    'home/.codex/config.toml': `include_environment_context = false\n[projects."${scratch.project}"]\ntrust_level = "trusted"`,
  })
  const stack = await openApp(scratch).read({ profile: 'p' })
  expect(rowOf(stack, 'environments.environment_context')).toMatchObject({
    content: { state: 'sent' },
    control: {
      toggle: { inFile: false, effective: true, decidedBy: { layer: 'profile', overrides: true } },
    },
  })
  const source = join(scratch.project, '.codex/config.toml')
  expect(rowOf(stack, 'permissions.instructions')).toMatchObject({
    content: { reason: 'switched-off', path: source },
    control: {
      toggle: { inFile: null, effective: false, decidedBy: { layer: 'project', source } },
    },
  })
})

test("an untrusted project's config decides nothing", async () => {
  const stack = await openApp(
    scratchUser({ 'project/.codex/config.toml': 'include_permissions_instructions = false' }),
  ).read()
  expect(rowOf(stack, 'permissions.instructions').control.toggle).toMatchObject({
    effective: true,
    decidedBy: null,
  })
})

test.each([
  ['wrong-shape', 'include_apps_instructions = [true]', { value: 'default' }],
  ['wrong-shape', '[include_apps_instructions]\nx = 1', {}],
  ['wrong-shape', 'include_apps_instructions = """\nUse them."""', {}],
  ['invalid-toml', 'model = ', {}],
  ['config-refused', 'approval_policy = "untrusted"', {}],
  ['config-refused', '', { id: 'features.rollout_budget', value: 'on' }],
  ['stale', 'model = "gpt-5.5"', { revision: 'absent' }],
  ['unknown-switch', '', { id: 'constructor' }],
  ['unknown-switch', '', { id: 'features.memoirs' }],
])('%s: %j with %j is refused, and nothing is touched', async (code, config, input) => {
  const scratch = scratchUser({ 'home/.codex/config.toml': config })
  const { call } = openApp(scratch)
  await expect(
    call('toggle.set', { target: GLOBAL, id: 'apps', value: 'off', ...input }),
  ).rejects.toMatchObject({ code })
  expect(configOf(scratch)).toBe(config)
  expect(await call('history.list', { limit: 5 })).toEqual([])
})

test('a key in a config that does not parse is not called unset', async () => {
  const stack = await openApp(
    scratchUser({ 'home/.codex/config.toml': 'include_apps_instructions = false\nmodel = ' }),
  ).read()
  expect(rowOf(stack, 'apps.instructions').control.toggle.problem).toContain('line 2')
})

test('a switch mends its own key when that is what Codex refuses', async () => {
  const scratch = scratchUser({ 'home/.codex/config.toml': 'include_apps_instructions = "no"\n' })
  const { call, read } = openApp(scratch)
  expect(rowOf(await read(), 'apps.instructions').control.toggle.problem).toContain(
    'holds a string',
  )
  expect(
    (await call('toggle.set', { target: GLOBAL, id: 'apps', value: 'off' })).stack.problem,
  ).toBeNull()
})

test("a project's broken config does not block a change to the user's", async () => {
  const scratch = scratchUser({ 'project/.codex/config.toml': 'model = 3' })
  scratch.write({
    'home/.codex/config.toml': `[projects."${scratch.project}"]\ntrust_level = "trusted"\n`,
  })
  const { call, target } = openApp(scratch)
  const { changeId, stack } = await call('toggle.set', { target, id: 'apps', value: 'off' })
  expect(changeId).toBe(1)
  expect(stack.problem.message).toContain(join(scratch.project, '.codex/config.toml'))
})

test('a dry run gives the diff and the difference, and writes nothing', async () => {
  const scratch = scratchUser()
  const { changeId, diff, difference } = await openApp(scratch).call('toggle.set', {
    target: GLOBAL,
    id: 'permissions',
    value: 'off',
    dryRun: true,
  })
  expect([changeId, existsSync(scratch.configPath)]).toEqual([null, false])
  expect(diff).toContain('+include_permissions_instructions = false')
  expect(difference.layers).toEqual([
    expect.objectContaining({ id: 'permissions.instructions', bytes: difference.bytes }),
  ])
})

test('features are those of the installed Codex, and one with options keeps them', async () => {
  const scratch = scratchUser({
    'home/.codex/config.toml': '[features.current_time_reminder]\nenabled = true\n',
  })
  const { call, target } = openApp(scratch)
  const toggles = async (ask) =>
    Object.fromEntries(
      (await ask('features.read', { target })).features.map(({ flag, toggle }) => [flag, toggle]),
    )
  expect(await toggles(call)).toMatchObject({
    memories: { byDefault: false, inFile: null },
    omit_skill_descriptions: { byDefault: true },
    current_time_reminder: { key: 'features.current_time_reminder.enabled', effective: true },
  })
  expect(
    await toggles(openApp(scratch, { codex: codexBinaries.previous }).call),
  ).not.toHaveProperty('omit_skill_descriptions')

  const id = 'features.current_time_reminder'
  const effect = await call('toggle.effect', { target, id })
  expect((await call('toggle.set', { target, id, value: 'off' })).difference).toEqual(effect)
  expect(effect.bytes).not.toBe(0)
  expect(configOf(scratch)).toBe('[features.current_time_reminder]\nenabled = false\n')
})

test("a profile that hides a broken key does not let it into the user's config", async () => {
  const scratch = scratchUser({ 'home/.codex/p.config.toml': 'features.rollout_budget = false' })
  const input = { target: { ...GLOBAL, profile: 'p' }, id: 'features.rollout_budget', value: 'on' }
  await expect(openApp(scratch).call('toggle.set', input)).rejects.toMatchObject({
    code: 'config-refused',
  })
  expect(existsSync(scratch.configPath)).toBe(false)
})
