import { existsSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ageFiles, ageSession } from '../support/aging.ts'
import { cli, scratchUser, skill } from '../support/app.ts'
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

  const quiet = await list()
  expect(existsSync(marker('docs'))).toBe(false)
  expect(leverOf(quiet, server('old-one'))).toMatchObject({
    savedBytes: 0,
    unmeasured: expect.stringContaining('not started'),
    isPreselected: false,
  })

  const levers = await list({ startMcp: true })
  expect(existsSync(marker('off')), 'a disabled server stays off').toBe(false)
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

test('the command neither waits for a large first index, nor guesses without it', async () => {
  const name = 'rollout-2027-01-02T12-00-00-01a2d652-850d-77b3-8ee5-26c0e2db7aeb.jsonl'
  const path = `home/.codex/sessions/2027/01/02/${name}`
  const scratch = scratchUser({ [path]: '' })
  const run = (...args) => cli(scratch, ['trim', ...args])
  truncateSync(join(scratch.root, path), 8 * 1024 ** 3)
  const unread = (await run('--json')).json()
  expect(preselected(unread)).toEqual(['personality'])
  expect(unread.plan).toMatchObject({
    keys: ['personality'],
    savedBytes: leverOf(unread, 'personality').savedBytes,
  })
  expect(await run('--apply')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not indexed'),
  })

  rmSync(join(scratch.root, path))
  expect((await run('--apply', '--without', 'web-search')).code).toBe(2)
  const choice = ['--with', 'features.view_image', '--without', 'web_search']
  const { stdout } = await run('--apply', '--dry-run', ...choice)
  expect(stdout).toMatch(/\+view_image = false[^]*dry run[^]*of the window/)
  expect(stdout).not.toContain('web_search')
  expect(existsSync(scratch.configPath)).toBe(false)
})
