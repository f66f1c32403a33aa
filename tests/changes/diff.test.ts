import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { diffWithoutStall } from '../../main/changes/diff-job.ts'
import { diffFile } from '../../main/changes/diff.ts'

const row = (seed) => createHash('sha384').update(String(seed)).digest('base64')
const rows = Array.from({ length: 20 }, (_item, index) => row(index))
const [BEGIN, END] = ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`)
const linesOf = (path, before, after) =>
  diffFile({ path, before, after }).diff.split('\n').slice(3, -1)

test.each([
  ['a.md', 3],
  ['config.toml', 0],
])('a change deep inside a private key shows none of it in %s', (path, context) => {
  const file = (lines) => ["text = '''", BEGIN, ...lines, END, "'''", ''].join('\n')
  const around = Array(context).fill(' [hidden]')
  expect(linesOf(path, file(rows), file(rows.with(10, row(99))))).toEqual([
    ...around,
    '-[hidden]',
    '+[hidden]',
    ...around,
  ])
})

test('a line that is a secret on one side only is hidden, and other lines are exact', () => {
  expect(linesOf('a.md', `Mine:\n${rows[0]}\nOld`, `Mine:\n${BEGIN}\n${rows[0]}\n# New`)).toEqual([
    ' Mine:',
    '+[hidden]',
    ' [hidden]',
    '-Old',
    '\\ No newline at end of file',
    '+# New',
    '\\ No newline at end of file',
  ])
})

test('a large change gives the same diff from its own thread', async () => {
  const lines = Array.from({ length: 500 }, (_item, index) => `key${index} = ${index}\n`)
  const change = { path: 'config.toml', before: 'a = 1\n', after: `a = 1\n${lines.join('')}` }
  const shown = await diffWithoutStall(change)
  expect(shown).toEqual(diffFile(change))
  expect(shown.diff).toContain('+key499 = 499\n')
})
