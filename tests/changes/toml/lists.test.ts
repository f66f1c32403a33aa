import { expect, test } from 'vitest'
import { ADDED, edit } from './support.ts'

const off = (path) => ({ path, enabled: false })
const on = (path) => ({ path, enabled: true })
const section = (path) => `[[skills.config]]\npath = "${path}"\nenabled = false\n`
const A = "[[ skills.config ]] # a\nenabled=false # why\npath = 'a'\n"
const B = section('b')

// prettier-ignore
test.each([
  ['first entries', '', [off('a'), off('b')], `${section('a')}\n${B}`],
  ['beside a dotted key', 'skills.x = 1\n', [off('b')], `skills.x = 1\n\n${B}`],
  ['appended before the next table', `${A}\n# t\n[t]\n`, [off('a'), off('b')], `${A}\n${B}\n# t\n[t]\n`],
  ['put first', `x = 1\n\n# about a\n${A}`, [off('b'), off('a')], `x = 1\n\n${B}\n# about a\n${A}`],
  ['changed in place', `${B}${A}`, [on('a')], A.replace('false', 'true')],
  ['field swapped', A, [{ name: 'n', enabled: false }], A.replace("path = 'a'", 'name = "n"')],
  ['removed, comments kept', `${A}\n${B}`, [off('b')], `# a\n# why\n\n${B}`],
  ['removed with its sub-table', `${B}[skills.config.t]\nx = 1\n${A}`, [off('a')], A],
  ['all deleted', `x = 1\n\n${B}`, undefined, 'x = 1\n'],
  ['emptied', B, [], `[skills] ${ADDED}\nconfig = []\n`],
  ['in an inline table', 'skills = { x = 1 }', [off('b')], 'skills = { x = 1, config = [{ path = "b", enabled = false }] }'],
  ['inline, changed and appended', "skills.config = [ {enabled=false,path='a'} ]", [on('a'), off('b')], `skills.config = [ {enabled=true,path='a'}, { path = "b", enabled = false } ]`],
  ['inline, one a line', "skills.config = [\r\n\t{path='x'},\r\n\t{path='y'}, # y\r\n]", [{ path: 'y' }, { path: 'z' }], `skills.config = [\r\n\t{path='y'}, # y\r\n\t{ path = "z" },\r\n]`],
])('skills.config: %s', (_, before, list, after) => {
  expect(edit(before, 'skills.config', list)).toBe(after)
})

test.each([
  ['', ['a', 'b'], 'k = ["a", "b"]\n'],
  ["k = [ 'a','b' ]\n", ['b', 'c'], `k = [ 'b', "c" ]\n`],
  ["k = [\n  'a', # a\n]\n", ['a', 'b'], `k = [\n  'a', # a\n  "b",\n]\n`],
  ['k = [1, 2]\n', [], 'k = []\n'],
])('an array of scalars: %j to %j', (before, list, after) => {
  expect(edit(before, 'k', list)).toBe(after)
})

test('thousands of entries change in one edit', () => {
  const paths = Array.from({ length: 2000 }, (_, index) => `s${index}`)
  const text = paths.map(section).join('\n')
  expect(edit(text, 'skills.config', paths.map(on))).toBe(text.replaceAll('false', 'true'))
})
