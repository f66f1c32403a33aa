import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { diffFile } from '../../main/changes/diff.ts'
import { History } from '../../main/changes/history.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { setUp } from './support/setup.ts'

test('lists in pages, newest first, and gives each entry its diff', async () => {
  const user = setUp({ 'config.toml': '[skills]\ntoken = "hunter2"\na = 0\n' })
  await Promise.all([1, 2, 3].map((value) => user.set('skills.a', value)))
  const ids = (page) => user.writer.history.list(page).map((entry) => entry.id)
  expect([ids({ limit: 2 }), ids({ limit: 2, before: 2 })]).toEqual([[3, 2], [1]])
  const path = user.configPath
  expect((await user.writer.entry(2)).diffs).toEqual([
    { path, diff: `--- ${path}\n+++ ${path}\n@@ -3,1 +3,1 @@ [skills]\n-a = 1\n+a = 2\n` },
  ])
})

test('another Codex home does not see these changes', async () => {
  const user = setUp()
  await user.set('a', 1)
  const other = new History({ ...findHomes(user.env), codex: user.project })
  expect(other.list({ limit: 5 })).toEqual([])
  other.close()
})

test('a damaged history is set aside and does not stop a write', async () => {
  const user = setUp()
  await user.set('a', 1)
  await user.writer.close()
  writeFileSync(join(user.dataHome, 'history.db'), 'rubbish'.repeat(100))
  await user.set('a', 2)
  expect(user.read()).toBe('a = 2\n')
  expect(readdirSync(user.dataHome).join()).toContain('history.db.damaged-')
})

test.each([
  ['a neighbouring line', 'x = "hunter2"\na = 1\n', 'x = "hunter2"\na = 2\n'],
  ['a last line that gains a newline', 'x = "hunter2"', 'x = "hunter2"\r\na = 2'],
  ['an inline table', 'm = { args = ["hunter2"], a = 1 }', 'm = { args = ["hunter2"], a = 2 }'],
  ['an env table', '', 'a = 2\n[m.env]\nDB = "hunter2"\n'],
  ['a dotted env key', '', 'a = 2\nm.env.DB = "hunter2"\n'],
  ['a token', '', "a = 2\nbearer_token = 'hunter2'\n"],
  ['a URL', 'a = "https://me:hunter2@host/"', 'a = 2'],
])('a diff does not show a secret in %s', (_, before, after) => {
  const { diff } = diffFile({ path: 'config.toml', before, after })
  expect(diff).toContain('a = 2')
  expect(diff).not.toContain('hunter2')
})

test('a diff of JSON settings hides neighbours too', () => {
  const json = (mode) => JSON.stringify({ apiKey: 'hunter2', mode })
  const { diff } = diffFile({ path: 'config.json', before: json('old'), after: json('new') })
  expect(diff).toContain('+{"apiKey":"…","mode":"new"}')
})

test('instructions are shown in full, and prose with its context', () => {
  const after = 'developer_instructions = "Use {braces}, env = x and a token: \\"t\\""\n'
  expect(diffFile({ path: 'config.toml', before: '', after }).diff).toContain(after)
  expect(diffFile({ path: 'a.md', before: '1\n2\n', after: '1\n3\n' }).diff).toContain(' 1\n-2\n+3')
})
