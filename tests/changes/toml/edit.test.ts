import { describe, expect, test } from 'vitest'
import { describeKey, valueSource } from '../../../main/changes/toml/edit.ts'
import { ADDED, edit, failure } from './support.ts'

describe('replacing touches only the value', () => {
  // prettier-ignore
  test.each([
    ['spacing and comment', 's.k', '[s]\n\tk\t=  @  # why\n'],
    ['CRLF', 'k', 'a = 1\r\nk = @\r\n'],
    ['mixed endings', 'k', 'a = 1\r\nk = @\nb = 2\r\n'],
    ['BOM', 'k', '\uFEFFk = @\n'],
    ['no final newline', 'k', 'k = @'],
    ['quoted key', 'k', '"\\u006b" = @\n'],
    ['dotted key', 's.k', "s . 'k' = @\n"],
    ['inline table', 's.t.k', 's = {a=1, t={k=@}}\n'],
    ['quoted header', 's.k', '["s"]\nk = @\n'],
    ['spaced header', 's.k', '[ s ]\nk = @\n'],
    ['look-alike in a string', 's.k', 'a = """\n[s]\nk = true\n"""\n[s]\nk = @\n'],
    ['namesake in an array of tables', 's.k', '[[s.config]]\nk = true\n[s]\nk = @\n'],
    ['astral characters before it', 's.k', 's = { a = "😀", k = @ }\n'],
    ['a key named __proto__', '__proto__.k', '[__proto__]\nk = @\n'],
  ])('%s', (_, key, text) => {
    expect(edit(text.replace('@', 'true'), key, false)).toBe(text.replace('@', 'false'))
  })
})

describe('adding, and deleting again', () => {
  // prettier-ignore
  test.each([
    ['empty text', 'k', '', 'k = false\n'],
    ['BOM only', 's.k', '\uFEFF', `\uFEFF[s] ${ADDED}\nk = false\n`],
    ['no tables', 'k', 'a = 1\n', 'a = 1\nk = false\n'],
    ['no final newline', 'k', 'a = 1\r\nb = 2', 'a = 1\r\nb = 2\r\nk = false'],
    ['mixed endings', 'k', 'a = 1\nb = 2\r\n[t]\n', 'a = 1\nb = 2\r\nk = false\r\n[t]\n'],
    ['comment above a table', 'k', 'a = 1\n\n# t\n[t]\n', 'a = 1\nk = false\n\n# t\n[t]\n'],
    ['only a commented table', 'k', '\uFEFF# t\r\n[t]\r\n', '\uFEFFk = false\r\n# t\r\n[t]\r\n'],
    ['schema', 'k', '#:schema x\n[t]\n', '#:schema x\nk = false\n[t]\n'],
    ['schema alone', 'k', '#:schema x', '#:schema x\nk = false'],
    ['after an inline table', 'k', 'a = { b = 1 }\n', 'a = { b = 1 }\nk = false\n'],
    ['absent table', 's.t.k', 'a = 1', `a = 1\n\n[s.t] ${ADDED}\nk = false`],
    ['implicit table', 's.k', '[[s.config]]\n', `[[s.config]]\n\n[s] ${ADDED}\nk = false\n`],
    ['empty table', 's.k', '[s] # mine\n# t\n[t]\n', '[s] # mine\nk = false\n# t\n[t]\n'],
    ['indented table', 's.k', '[s]\n  a = 1 # c\n', '[s]\n  a = 1 # c\n  k = false\n'],
    ['dotted table', 's.k', 's.a = 1\nb = 2\n', 's.a = 1\ns.k = false\nb = 2\n'],
    ['dotted in a table', 's.t.k', '[s]\nt.a = 1\n', '[s]\nt.a = 1\nt.k = false\n'],
    ['inline table', 's.t.k', 's = { a = 1 }\n', 's = { a = 1, t.k = false }\n'],
    ['empty inline table', 's.k', 's = {}\n', 's = {k = false}\n'],
    ['spaced inline table', 's.k', 's = { }\n', 's = { k = false }\n'],
    ['tall inline table', 's.k', 's = {\n  a = 1 # a, b\n}\n', 's = {\n  a = 1, # a, b\n  k = false\n}\n'],
  ])('%s', (_, key, before, after) => {
    expect(edit(before, key, false)).toBe(after)
    expect(edit(after, key, undefined)).toBe(before)
  })
})

describe('deleting keeps comments', () => {
  // prettier-ignore
  test.each([
    ['k', '# above\r\n  k = 1 # beside\r\n# below\r\n', '# above\r\n  # beside\r\n# below\r\n'],
    ['k', '\uFEFFk = """\n# text\n""" # beside', '\uFEFF# beside'],
    ['k', 'k = [\n  1, # one\n]\n', '# one\n'],
    ['s.k', 's = { k = 1, a = 2 } # c\n', 's = { a = 2 } # c\n'],
    ['s.k', 's = {\n  k = 1, # c\n  a = 2,\n}\n', 's = {\n  # c\n  a = 2,\n}\n'],
    ['s.k', `a = 1\n\n[s] ${ADDED}\nk = 1 # c\n`, 'a = 1\n# c\n'],
  ])('%s in %j', (key, before, after) => {
    expect(edit(before, key, undefined)).toBe(after)
  })
})

test('an edit that changes no value changes no byte', () => {
  const text = "a = 0x10\nb = '''x'''\nc = [ 1,2 ]"
  expect([
    edit(text, 'a', 16),
    edit(text, 'b', 'x'),
    edit(text, 'c', [1, 2]),
    edit(text, 'd.e'),
  ]).toEqual([text, text, text, text])
})

test.each([
  ['k = [1]', 'k', true, 'wrong-shape', 'k is an array where a single value belongs'],
  ['[k]', 'k', true, 'wrong-shape', 'k is a table where a single value belongs'],
  ['k = {}', 'k', undefined, 'wrong-shape', 'k is a table'],
  ['k = 1', 'k', [1], 'wrong-shape', 'k is a single value where an array belongs'],
  ['s = 1', 's.k', true, 'wrong-shape', 's is a single value where a table belongs'],
  ['s = 1', 's.k', undefined, 'wrong-shape', 's is a single value where a table belongs'],
  ['[[s]]', 's.k', true, 'wrong-shape', 's is an array where a table belongs'],
  ['', 'k', { a: 1 }, 'invalid-value', 'the value is a table'],
  ['', 'k', 'a\ud800', 'invalid-value', 'half of a Unicode character'],
  ['a = 1\nb =', 'k', true, 'invalid-toml', 'line 2'],
  [
    '[[k]]\n[k.t]\na = 1',
    'k',
    [{ t: { a: 2 } }],
    'toml-not-editable',
    'k cannot be changed safely',
  ],
])('refuses in %j to set %s to %j', (text, key, value, code, words) => {
  expect(() => edit(text, key, value)).toThrow(failure(code, words))
})

describe('long strings', () => {
  test.each([
    ['"', 'a\\"#'],
    ["'", 'a\\"#'],
    ['"""', '\\"""\n'],
    ["'''", "''[a]\n"],
  ])('2 MB between %s', (quote, piece) => {
    const long = quote + piece.repeat(2 ** 21 / piece.length) + quote
    const around = (big, k) => `# it's\nbig = ${big} # "\nk = ${k}\n`
    const text = around(long, 1)
    // Compared as booleans: a diff of this size would drown the report.
    expect(edit(text, 'k', 2) === around(long, 2)).toBe(true)
    expect(edit(text, 'big', 'x')).toBe(around('"x"', 1))
  })

  test('one is written, replaced and deleted', () => {
    const text = edit('a = 1\n', 'k', '한'.repeat(140_000))
    expect(text.length).toBe(140_013)
    expect(edit(text, 'k', undefined)).toBe('a = 1\n')
  })
})

describe('how a key is written', () => {
  const text = "\uFEFF# one\r\n  \"k\" = '''\n# a''' # c\r\nb = 1 # d\ns = { t = 0x1 }"

  test.each([
    [['k'], { line: 2, source: "  \"k\" = '''\n# a''' # c\r", commentAbove: '# one' }],
    [['b'], { line: 4, source: 'b = 1 # d', commentAbove: null }],
    [['s', 't'], { line: 5, source: 't = 0x1', commentAbove: null }],
    [['absent'], undefined],
  ])('%j', (key, description) => {
    expect(describeKey(text, key, 'config.toml')).toEqual(description)
  })

  test('a spelling puts a value back as it was', () => {
    const spelling = valueSource(text, ['k'], 'config.toml')
    expect(edit(edit(text, 'k', 'other'), 'k', '# a', { spelling })).toBe(text)
    expect(edit('k = "x"\n', 'k', 'x', { spelling: "'x'" })).toBe("k = 'x'\n")
  })

  test.each(['2', '1 # more', '1\nother = 2'])('refuses %j as a spelling of 1', (spelling) => {
    expect(() => edit('', 'k', 1, { spelling })).toThrow(failure('invalid-value', 'spelling'))
  })
})
