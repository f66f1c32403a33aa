/** Input that once crashed, hung or misled. `npm run endurance -- fuzz limits` looks for more. */
import { execFileSync } from 'node:child_process'
import { truncateSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { trackedPaths } from '../../main/audit/git-index.ts'
import { IgnoredFolders } from '../../main/audit/ignored.ts'
import { maskSecrets } from '../../main/changes/mask.ts'
import { editToml } from '../../main/changes/toml/edit.ts'
import { configRefused } from '../../main/codex/refusal.ts'
import { findSecrets } from '../../main/platform/secrets.ts'
import { hooksIn } from '../../main/provenance/guard/hooks-json.ts'
import { findCatalogs } from '../../main/proxy/conversations/blocks.ts'
import { parseAt, rootField } from '../../main/proxy/conversations/json-bytes.ts'
import { readLines } from '../../main/sessions/lines.ts'
import { readNames } from '../../main/sessions/index/title.ts'
import { readEntries } from '../../main/sessions/transcript/transcript.ts'
import { readWording } from '../../main/skills/skill-file/frontmatter.ts'
import { newSkillText } from '../../main/skills/skill-file/rewriting.ts'
import { readCatalog } from '../../main/skills/catalog/sent-catalog.ts'
import { catalog, CATALOG_LABEL, message, requestBody } from '../proxy/requests.ts'
import { GLOBAL, openApp, scratchUser } from '../support/app.ts'
import { CONFIG, editor } from '../support/layers.ts'

const MIB = 1024 * 1024
const keys = (count) => Array.from({ length: count }, (_, index) => `k${index} = 1`).join(', ')

test.each([
  ['a very long number', `x = 0.${'1'.repeat(500_000)}`],
  ['over 1,000 keys', `x = {${keys(1001)}}`],
  ['over 2,000,000 characters', '# note\n'.repeat(300_000)],
])('TOML is not edited because of %s', (cause, text) => {
  expect(() => editToml(text, { key: ['y'], value: 1 }, 'config.toml')).toThrow(cause)
})

test('signs in strings and in other tables do not count as keys', () => {
  const text = `x = {${keys(999)}, z = {a = "==", b = 1}}\nlong = "${'='.repeat(3 * MIB)}"\n`
  expect(editToml(text, { key: ['y'], value: 1 }, 'config.toml')).toBe(`${text}y = 1\n`)
})

// With quadratic work, each of these would take many minutes.
test('long runs of one thing take linear time', () => {
  const line = `+# "${'\\"'.repeat(MIB)}`
  expect(maskSecrets([line], [''])).toEqual([line])
  expect(configRefused(`a${'\t'.repeat(MIB)}b\n c`).message).toMatch(/\tb c$/)
  const listing = `### Available skills\n- a${': (file: '.repeat(MIB / 9)}\nEnd`
  expect(readCatalog(listing).entries).toEqual([])
  const json = Buffer.from(JSON.stringify({ a: Array(200_000).fill({ key: 1 }), key: 2 }))
  expect(parseAt(json, rootField(json, 'key'))).toBe(2)
})

test.each(['', 'sk-', 'key='])('a run of megabytes after "%s" is searched for secrets', (lead) => {
  expect(findSecrets(lead + 'x'.repeat(15 * MIB))).toEqual([])
})

test('a message of many catalogs is not searched to its end', () => {
  const parts = (count) => Array(count).fill([CATALOG_LABEL, catalog('a')])
  const body = (count) =>
    Buffer.from(JSON.stringify(requestBody([message('developer', ...parts(count))])))
  expect(findCatalogs(body(16))).toHaveLength(16)
  expect(() => findCatalogs(body(17))).toThrow('Too many')
})

test('a hooks.json with a key twice is not edited, since the two would be read differently', () => {
  expect(() => hooksIn('{"hooks":{},"hooks":{}}', 'hooks.json')).toThrow('"hooks" twice')
})

test("a new skill's description keeps a last character that only JavaScript takes for a space", () => {
  const wording = { name: 'a', description: 'Use it.\uFEFF' }
  expect(readWording(newSkillText(wording), 'a')).toEqual(wording)
})

test('a git index whose names grow without end is unreadable', () => {
  const entry = Buffer.concat([Buffer.alloc(63), Buffer.from(`${'a'.repeat(999)}/\0`)])
  const index = Buffer.concat([
    Buffer.from('DIRC\0\0\0\x04\0\0\x02\x58'),
    ...Array(600).fill(entry),
  ])
  expect(trackedPaths(scratchUser({ 'project/.git/index': index }).project)).toBeNull()
})

test('a session that unpacks without end is given up', async () => {
  const { root } = scratchUser({ 'a.jsonl.zst': zstdCompressSync(Buffer.alloc(32 * MIB, 'x')) })
  await expect(Array.fromAsync(readLines(join(root, 'a.jsonl.zst')))).rejects.toThrow('1,000 times')
})

test('a .gitignore line too long to compile is passed over', () => {
  const { project } = scratchUser({ 'project/.gitignore': `a/**/${'b'.repeat(100_000)}\n` })
  const rules = IgnoredFolders.of(project, () => true).within(project)
  expect(rules.skips(join(project, 'a', 'c'))).toBe(false)
})

test.skipIf(process.platform === 'win32')(
  'a pipe for the names of sessions is skipped',
  async () => {
    const { codexHome } = scratchUser()
    execFileSync('mkfifo', [join(codexHome, 'session_index.jsonl')])
    expect(await readNames(codexHome)).toEqual(new Map())
  },
)

test('an object where a session has a word or a number is passed over', async () => {
  const odd = { toString: 1 }
  const events = [
    { type: 'exec_command_end', command: ['ls', odd] },
    { type: 'thread_rolled_back', num_turns: odd },
  ]
  const lines = events.map((payload) => `${JSON.stringify({ type: 'event_msg', payload })}\n`)
  const { root, codexHome } = scratchUser({ 'a.jsonl': lines.join('') })
  expect(await Array.fromAsync(readEntries(join(root, 'a.jsonl'), codexHome))).toMatchObject([
    { command: 'ls' },
    { turns: 0 },
  ])
})

test('an old lock is taken over without being read whole', async () => {
  const user = editor({ [`${CONFIG}.lock`]: '' })
  const lock = `${user.scratch.configPath}.lock`
  truncateSync(lock, 1024 * MIB)
  utimesSync(lock, 0, 0)
  await user.add('Title', 'Text')
  expect(user.value()).toBe('Text')
})

test('a huge global AGENTS.md is refused by name before Codex starts', async () => {
  const scratch = scratchUser({ 'home/.codex/AGENTS.md': 'Text' })
  truncateSync(join(scratch.codexHome, 'AGENTS.md'), 16 * MIB + 1)
  expect((await openApp(scratch).read()).problem.message).toMatch(/AGENTS\.md is too large/)
})

test('a refused call names the limit, and only its first faults', async () => {
  const { call } = openApp(scratchUser())
  await expect(call('history.list', { limit: 10_001 })).rejects.toThrow('the limit is 10000')
  const input = { target: GLOBAL, enabled: true, paths: Array(5000).fill(1) }
  await expect(call('skills.enable', input)).rejects.toThrow(/^.{1,300}$/)
})
