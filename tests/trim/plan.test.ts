import { expect, test } from 'vitest'
import { createApp } from '../../main/api/app.ts'
import { effectOf } from '../../main/trim/effect.ts'
import { LEVERS } from '../../main/trim/levers.ts'
import { cli, scratchUser, writeScript } from '../support/app.ts'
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

  const levers = await list()
  expect(whyNot(levers, 'personality')).toContain('work.config.toml')
  expect(whyNot(levers, 'approval_policy')).toContain('project/.codex/config.toml')
  expect(whyNot(levers, 'features.multi_agent_v2.root_agent_usage_hint_text')).toContain('table')
  expect(preselected(levers)).not.toContain('tools.experimental_request_user_input.enabled')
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

test('stack --check holds a whole measurement against the budget, and nothing less', async () => {
  const scratch = scratchUser({ 'project/AGENTS.md': 'Be brief.\n' })
  const check = (tokens, options) => cli(scratch, ['stack', `--max-tokens=${tokens}`], options)
  const fits = await cli(scratch, ['stack', '--check', '--max-tokens', '99999', '--json'])
  const { totalTokens } = fits.json()
  const [exact, over, bare] = await Promise.all([
    check(totalTokens),
    check(totalTokens - 1),
    cli(scratch, ['stack', '--check']),
  ])
  expect([fits.code, exact.code, over.code, bare.code]).toEqual([0, 0, 1, 2])
  expect(over.stdout).toMatch(/1 over the budget[^]*Tool definitions[^]*Base instructions/)

  const script = `case "$*" in *app-server*) exit 1;; *) exec ${codexBinaries.current} "$@";; esac`
  const fallback = await check(99_999, { codex: writeScript(scratch, 'codex', script) })
  expect(fallback).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot pass') })
  scratch.write({
    [CONFIG]: '[mcp_servers.docs]\ncommand = "none"\n',
    'project/.codex/config.toml': 'developer_instructions = "Long."\n',
  })
  const partial = await check(99_999)
  expect(partial.code).toBe(2)
  expect(partial.stderr).toMatch(/--start-mcp[^]*does not trust/)
})
