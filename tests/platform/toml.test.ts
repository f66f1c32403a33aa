import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { formatKey, parseToml, sameValue, valueAt } from '../../main/platform/toml.ts'

const parse = (text) => parseToml(text, 'config.toml')

test('reads a BOM and a big integer', () => {
  expect(parse('\uFEFFa = 9223372036854775807\nb = 1')).toEqual({ a: 9223372036854775807n, b: 1 })
})

test('names the file, position and cause of an error, and nothing that the file holds', () => {
  let failure
  try {
    parse('token = "hunter2"\ntoken = "hunter2"\n')
  } catch (error) {
    failure = error
  }
  expect(failure.code).toBe('invalid-toml')
  expect(failure.message).toMatch(/^config\.toml .* line 2, column 1: trying to redefine/)
  expect(inspect(failure)).not.toContain('hunter2')
})

test('finds own keys of tables only', () => {
  const table = { a: { b: false }, list: [1], text: 'x' }
  expect(valueAt(table, ['a', 'b'])).toBe(false)
  for (const key of [['constructor'], ['list', '0'], ['text', 'length'], ['a', 'c', 'd']])
    expect(valueAt(table, key)).toBeUndefined()
})

test('quotes the parts of a key that need it', () => {
  expect(formatKey(['a-b_1', 'c.d', '', '한', 'q"\x7f', 'n\n'])).toBe(
    'a-b_1."c.d".""."한"."q\\"\\u007f"."n\\n"',
  )
})

test.each([
  ['{ a = 1, b = [2] }', '{ b = [2], a = 1 }', true],
  ['nan', 'nan', true],
  ['2020-01-01', '2020-01-01', true],
  ['2020-01-01', '2020-01-01T00:00:00Z', false],
  ['[1, 2]', '[2, 1]', false],
  ['[1]', '[1, 2]', false],
  ['{ a = 1 }', '{ a = 1, b = 2 }', false],
  ['[]', '{}', false],
  ['1', '"1"', false],
  ['1', '1.0', false],
  ['1e3', '1000.0', true],
])('%s and %s are the same: %s', (a, b, same) => {
  expect(sameValue(parse(`v = ${a}`).v, parse(`v = ${b}`).v)).toBe(same)
})

test('a long text is parsed once, and no caller can alter what the next one gets', () => {
  const text = `[a]\nb = [1]\n${'# A comment.\n'.repeat(1000)}`
  expect(parse(text)).toBe(parse(text))
  expect(() => parse(text).a.b.push(2)).toThrow(TypeError)
  expect(parse(text.replace('1', '2'))).toEqual({ a: { b: [2] } })
})

test.each([
  ['a = "C:\\Users\\me"', 'Windows path'],
  ['a = "C:\\work"', 'Windows path'],
  ['a =\u00a01', 'no-break'],
  ['a\u3000= 1', 'no-break'],
  ['a = 1\n\uFEFFb = 2', 'invisible'],
  ['# A\rb = 2', 'CR alone'],
  ['a\0 \0=\0', 'UTF-16'],
  ['a = 1 2', 'each key-value'],
  ['a =\r\n', 'invalid value'],
])('the cause of the error in %j is named', (text, cause) => {
  expect(() => parse(text)).toThrow(cause)
})

test("an editor's curly quotes are named as the cause", () => {
  expect(() => parseToml('a = "“fine”"\r\nmodel = “x”\n', 'config.toml')).toThrow(
    'line 2, column 9: a curly quote',
  )
})
