import { appendFileSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ageFiles, ageSession } from '../support/aging.ts'
import { cli, skill } from '../support/app.ts'
import { recordSession } from '../support/sessions.ts'
import { CONFIG, leverOf, pluginFiles, preselected, serverConfig, trimming } from './support.ts'

const own = (name) => `home/.agents/skills/${name}/SKILL.md`
const plugin = (name) => `plugins."${name}@shop".enabled`
const server = (name) => `mcp_servers.${name}.enabled`

test('preselects only what sessions do not show in use', async () => {
  const plugins = ['spare', 'busy', 'guarding']
  const files = {
    [own('idle')]: skill('idle'),
    [own('named')]: skill('named'),
    ...Object.assign({}, ...plugins.map(pluginFiles)),
    'home/.codex/plugins/cache/shop/guarding/1.0.0/hooks/hooks.json': '{"hooks":{}}',
  }
  const { scratch, list, apply, release, config } = trimming(files)
  ageFiles(scratch, Object.keys(files), 60)
  const servers = (...names) => names.map((name) => serverConfig(scratch, name)).join('')
  const old =
    plugins.map((name) => `[plugins."${name}@shop"]\nenabled = true\n`).join('') +
    servers('old-one', 'docs')
  const record = (step) => recordSession(scratch, [step], { args: ['-c', 'features.plugins=true'] })
  scratch.write({ [CONFIG]: old })
  ageSession(await record('hello'), 40)
  scratch.write({ [CONFIG]: old + servers('fresh') })
  const input = 'text(typeof (() => [tools.web__run({}), tools.mcp__docs__look({})]))'
  await record({
    say: 'use $named and $busy:busy',
    calls: [{ item: { type: 'custom_tool_call', call_id: 'x', name: 'exec', input } }],
  })
  scratch.write({ [CONFIG]: `${old + servers('fresh', 'off')}enabled = false\n` })
  const original = config()
  const marker = (name) => join(scratch.root, `${name}.started`)
  rmSync(marker('docs'))

  const quiet = await list({ ids: [server('old-one'), server('docs'), plugin('spare')] })
  expect(existsSync(marker('docs'))).toBe(false)
  expect(leverOf(quiet, server('old-one'))).toMatchObject({
    savedBytes: 0,
    unmeasured: expect.stringContaining('with MCP servers started'),
    isPreselected: false,
  })

  const expected = {
    web_search: ['used', false],
    'agents.enabled': ['unused', true],
    'unused-skills': ['unused', true],
    [plugin('spare')]: ['unused', true],
    [plugin('busy')]: ['used', false],
    [plugin('guarding')]: ['unknown', false],
    [server('old-one')]: ['unused', true],
    [server('docs')]: ['used', false],
    [server('fresh')]: ['unknown', false],
  }
  const levers = await list({ startMcp: true, ids: [...Object.keys(expected), server('off')] })
  expect(existsSync(marker('off')), 'a disabled server stays off').toBe(false)
  const judged = levers.levers.map(({ id, use, isPreselected }) => [id, [use.kind, isPreselected]])
  expect(Object.fromEntries(judged)).toMatchObject(expected)

  const { diff, difference } = await apply(['unused-skills', server('old-one')])
  expect(diff).toContain(own('idle'))
  expect(diff).not.toContain(own('named'))
  expect(-difference.bytes).toBe(leverOf(levers, 'unused-skills').savedBytes)
  await release('trimmed-skills')
  await release(server('old-one'))
  expect(config()).toBe(original)
})

test('the window does not wait for a large first index, and the command does', async () => {
  const { scratch, list } = trimming()
  const run = (...args) => cli(scratch, ['trim', ...args])
  const { path } = await recordSession(scratch, ['hello'])
  const line = JSON.stringify({
    type: 'event_msg',
    payload: { type: 'note', text: 'x'.repeat(1e5) },
  })
  appendFileSync(path, `${line}\n`.repeat(500))
  const unread = await list({ ids: ['personality', 'web_search'] })
  expect(unread.areSessionsRead).toBe(false)
  expect(preselected(unread)).toEqual(['personality'])

  const read = (await run('--json')).json()
  expect(read.areSessionsRead).toBe(true)
  expect(leverOf(read, 'web_search').use).toEqual({ kind: 'unused', sessions: 1 })
  expect(read.plan.keys).toContain('web_search')

  expect((await run('--apply', '--without', 'web-search')).code).toBe(2)
  const choice = ['--with', 'features.view_image', '--without', 'web_search']
  const { stdout } = await run('--apply', '--dry-run', ...choice)
  expect(stdout).toMatch(/\+view_image = false[^]*dry run[^]*of the window/)
  expect(stdout).not.toContain('web_search')
  expect(existsSync(scratch.configPath)).toBe(false)
})
