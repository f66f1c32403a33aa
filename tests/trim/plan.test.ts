import { expect, test } from 'vitest'
import { createApp } from '../../main/api/app.ts'
import { effectOf } from '../../main/trim/effect.ts'
import { LEVERS } from '../../main/trim/levers.ts'
import { scratchUser } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'
import { CONFIG, leverOf, pluginFiles, preselected, trimming, whyNot } from './support.ts'

const bytesOf = (layers) => layers.reduce((sum, [, text]) => sum + Buffer.byteLength(text), 0)

async function confirm(planned, { scratch, apply, call, config, target: { model } }, codex) {
  expect(planned.changesSafety).toBe(false)
  expect(config()).toBeNull()
  const before = bytesOf(await realRequest(codex, scratch, { model }))
  const { diff } = await apply(planned.ids, { revision: planned.revision })
  const after = bytesOf(await realRequest(codex, scratch, { model }))
  expect([before, after]).toEqual([planned.before.bytes, planned.after.bytes])
  expect(before - after).toBe(planned.savedBytes)
  expect(diff).toBe(planned.diff)
  await call('history.undo')
  expect(config()).toBeNull()
}

test('the default plan removes 35% on a stock home, and real Codex confirms it', async () => {
  const user = trimming()
  const levers = await user.list()
  for (const id of ['approval_policy', 'include_permissions_instructions', 'features.shell_tool'])
    expect(leverOf(levers, id)).toMatchObject({ changesSafety: true, isPreselected: false })
  expect(leverOf(levers, 'personality').use).toEqual({ kind: 'not-applicable' })
  const planned = await user.plan(preselected(levers))
  expect(planned.savedBytes / planned.before.bytes).toBeGreaterThanOrEqual(0.35)
  await confirm(planned, user, codexBinaries.current)
})

test.each([
  ['previous', null, 0.35],
  ['current', 'gpt-5.5', 0.15],
])('real Codex (%s, model %s) confirms the suggested levers', async (version, model, share) => {
  const codex = codexBinaries[version]
  const user = trimming({}, { codex, target: { model } })
  const planned = await user.plan(LEVERS.flatMap(({ id, isSuggested }) => (isSuggested ? id : [])))
  expect(planned.savedBytes / planned.before.bytes).toBeGreaterThanOrEqual(share)
  await confirm(planned, user, codex)
})

test('levers that overlap are measured together', async () => {
  const { plan } = trimming()
  const ids = ['agents.enabled', 'features.model_catalog_lookup']
  const [wide, narrow, both] = [await plan([ids[0]]), await plan([ids[1]]), await plan(ids)]
  expect(narrow.savedBytes).toBeGreaterThan(0)
  expect(both.savedBytes).toBe(wide.savedBytes)
})

test('a measurement marks safety by itself, and the saving is net', () => {
  const shell = { name: 'exec', namespace: 'functions', nested: [{ name: 'exec_command' }] }
  const prompt = (permissions, tools, toolBytes) => ({
    layers: [
      { id: 'tools', bytes: toolBytes, tokens: 1, text: '', tools },
      {
        id: 'permissions.instructions',
        bytes: permissions.length,
        tokens: 1,
        text: permissions,
        tools: [],
      },
    ],
  })
  const before = prompt('ask first', [shell], 100)
  expect(effectOf(before, prompt('ask first', [shell], 90)).changesSafety).toBe(false)
  expect(effectOf(before, prompt('never ask', [shell], 90)).changesSafety).toBe(true)
  expect(effectOf(before, prompt('ask first', [], 90)).changesSafety).toBe(true)
  expect(effectOf(before, prompt('ask', [shell], 104))).toMatchObject({
    savedBytes: 2,
    layers: [{ id: 'permissions.instructions', bytes: 6 }],
  })
})

test('says why a lever is left out, and takes applied ones back', async () => {
  const { scratch, list, apply, release, config } = trimming(
    {
      ...pluginFiles('kit'),
      'home/.codex/work.config.toml': 'personality = "friendly"\n',
      'project/.codex/config.toml': 'approval_policy = "on-request"\n',
    },
    { target: { profile: 'work' } },
  )
  const original = `web_search = "live" # mine
[features]
multi_agent_v2 = true
[tools.experimental_request_user_input]
enabled = true
[plugins."kit@shop"]
enabled = true
[projects."${scratch.project}"]
trust_level = "trusted"
`
  scratch.write({ [CONFIG]: original })
  const ids = ['web_search', 'plugins."kit@shop".enabled', 'features.view_image']
  const { diff, difference } = await apply(ids)
  expect(diff).toMatch(/-web_search = "live"[^]*\+web_search = "disabled"/)

  const hint = 'features.multi_agent_v2.root_agent_usage_hint_text'
  const forms = 'tools.experimental_request_user_input.enabled'
  const levers = await list({ ids: [...ids, 'personality', 'approval_policy', hint, forms] })
  expect(whyNot(levers, 'personality')).toContain('work.config.toml')
  expect(whyNot(levers, 'approval_policy')).toContain('project/.codex/config.toml')
  expect(whyNot(levers, hint)).toContain('table')
  expect(leverOf(levers, forms).isPreselected).toBe(false)
  const applied = levers.levers.filter(({ isApplied }) => isApplied)
  expect(applied.map(({ id }) => id).sort()).toEqual(ids.toSorted())
  expect(applied.reduce((sum, { savedBytes }) => sum + savedBytes, 0)).toBe(-difference.bytes)
  await expect(apply(['personality'])).rejects.toMatchObject({ code: 'lever-left-out' })
  await expect(apply(['model'])).rejects.toMatchObject({ code: 'no-such-lever' })

  for (const id of ids) await release(id)
  expect(config()).toBe(original)
  scratch.write({ [CONFIG]: 'web_search = "disabled"\nmodel_verbosity = "low"\n' })
  await release('web_search')
  expect(config(), 'set by hand this time').toBe('model_verbosity = "low"\n')
})

test('an apply is refused when config.toml changed since its preview', async () => {
  const { scratch, plan, apply, config } = trimming()
  const { ids, revision } = await plan(['web_search'])
  scratch.write({ [CONFIG]: '# new\n' })
  await expect(apply(ids, { revision })).rejects.toMatchObject({ code: 'stale' })
  expect(config()).toBe('# new\n')
})

test('results stream, let a switch through, and end when the target changes', async () => {
  const scratch = scratchUser()
  const target = { project: scratch.project, model: null, profile: null }
  const app = createApp({ env: scratch.env, codexPath: codexBinaries.current })
  const first = Promise.withResolvers()
  let progress
  const { call } = app.connect((announcement) => {
    progress = announcement.progress ?? progress
    if (progress) first.resolve()
  })
  try {
    const all = call('trim.levers', { target, accept: 'all' })
    await first.promise
    const { value: known } = await call('trim.levers', { target, accept: 'known' })
    expect(known.isComplete).toBe(false)
    expect(known.levers).not.toEqual([])

    expect((await call('toggle.set', { target, id: 'apps', value: 'off' })).ok).toBe(true)
    expect(progress.done).toBeLessThan(progress.total)
    const { value: outdated } = await call('trim.levers', { target, accept: 'known' })
    expect(outdated.levers).toEqual([])
    await call('trim.levers', { target: { ...target, profile: 'other' }, accept: 'all' })
    expect((await all).error.code).toBe('cancelled')
  } finally {
    await app.close()
  }
})

test("a plan's overrides give its figure with real Codex, and nothing written", async () => {
  const plugins = ['kit', 'box']
  const { scratch, plan } = trimming({
    ...Object.assign({}, ...plugins.map(pluginFiles)),
    [CONFIG]: plugins.map((name) => `[plugins."${name}@shop"]\nenabled = true\n`).join(''),
  })
  const { overrides, after } = await plan([
    ...plugins.map((name) => `plugins."${name}@shop".enabled`),
    ...['web_search', 'features.sleep_tool', 'features.view_image'],
  ])
  expect(bytesOf(await realRequest(codexBinaries.current, scratch, { overrides }))).toBe(
    after.bytes,
  )
})
