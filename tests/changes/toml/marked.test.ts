import { expect, test } from 'vitest'
import { edit, failure, MARKER } from './support.ts'

const set = (text, value) => edit(text, 'developer_instructions', value, { marker: MARKER })
const OWNED = `${MARKER}\ndeveloper_instructions = "Use C#"\n`
const ROUTING = `${MARKER} (undo: ocx restore)\nopenai_base_url = "u"\n`

test.each([
  ['empty text', '', ''],
  ['CRLF', '', 'a = 1\r\n'],
  ['BOM', '\uFEFF', 'a = 1\n'],
  ['schema', '\uFEFF#:schema x\r\n', '# t\r\n[t]\r\n'],
  ['no final newline', '', 'a = 1'],
  ["another key's marker", '', ROUTING],
])('a new key goes to the top, and leaves no trace: %s', (_, head, rest) => {
  expect(set(head + rest, 'Use C#')).toBe(head + OWNED + rest)
  expect(set(head + OWNED + rest, undefined)).toBe(head + rest)
})

// prettier-ignore
test.each([
  ['owned', `${ROUTING}${MARKER}\ndeveloper_instructions = "old"\n`, ROUTING + OWNED],
  ['unchanged', OWNED, OWNED],
  ['unmarked, same text', '\uFEFFdeveloper_instructions = "Use C#"\n', `\uFEFF${OWNED}`],
  ['converted to CRLF', `a = 1\r\n${OWNED.replaceAll('\n', '\r\n')}b = 2\r\n`, `a = 1\r\n${OWNED}b = 2\r\n`],
  ['multi-line', '# mine\ndeveloper_instructions = """\n[skills]\n"""\n[t]\n', `# mine\n${OWNED}[t]\n`],
  ['literal, with a comment', `${MARKER}\n'developer_instructions'='x' # c\n`, `# c\n${OWNED}`],
  ['a tab escape', 'developer_instructions = "a\\tb"\n', OWNED],
  ['after a header in a string', 'a = """\n[x]\n"""\ndeveloper_instructions = ""\n', `a = """\n[x]\n"""\n${OWNED}`],
])('an existing key is rewritten in place: %s', (_, before, after) => {
  expect(set(before, 'Use C#')).toBe(after)
})

test('escapes only backslashes, quotes and line feeds', () => {
  expect(set('', 'a\\"\n\t한😀')).toBe(`${MARKER}\ndeveloper_instructions = "a\\\\\\"\\n\t한😀"\n`)
})

test.each(['\r', '\0', '\x7f'])('refuses %j, which has no such spelling', (character) => {
  expect(() => set('', character)).toThrow(failure('invalid-value', 'control character'))
})

test('deleting keeps comments that are not its marker', () => {
  expect(set(`${ROUTING}# mine\ndeveloper_instructions = "x" # c\n`)).toBe(
    `${ROUTING}# mine\n# c\n`,
  )
})

test('a plain key stays clear of markers', () => {
  expect(edit(`${OWNED}${MARKER}\n[t]\n`, 'k', 1)).toBe(`${OWNED}k = 1\n${MARKER}\n[t]\n`)
})
