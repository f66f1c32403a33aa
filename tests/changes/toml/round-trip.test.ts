import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { valueSource } from '../../../main/changes/toml/edit.ts'
import { parseToml, valueAt } from '../../../main/platform/toml.ts'
import { hasOutsideFixtures, outsideFixtures } from '../../support/scratch.ts'
import { documents } from './documents.ts'
import { edit, MARKER } from './support.ts'

const read = (text, key) => valueAt(parseToml(text, 'config.toml'), key.split('.'))
const optionsFor = (key) => (key === 'marked' ? { marker: MARKER } : {})
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 20_270, numRuns: 300 })
const countComments = (text) => text.match(/# (note|above|one|in,)|# it's/g)?.length ?? 0

const NEW_KEYS = [
  'x',
  'y',
  'marked',
  'skills.x',
  'skills.y',
  'features.x',
  'tools.x',
  'tools.a.b.enabled',
]
const OLD_KEYS = ['one', 'skills.one', 'skills.two', 'features.two', 'tools.a.one', 'tools.a.b.two']
const scalars = fc
  .oneof(fc.boolean(), fc.integer(), fc.double(), fc.string({ unit: 'binary' }))
  .filter((value) => !Object.is(value, -0))
const entries = fc.array(
  fc.record(
    { path: fc.constantFrom('a', 'b', 'c', 'd'), enabled: fc.boolean(), name: fc.constant('n') },
    { requiredKeys: ['path'] },
  ),
  { maxLength: 5 },
)

describe('generated configs', () => {
  test('keys set and then reset, each in any order, leave the same bytes', async () => {
    const orders = fc
      .shuffledSubarray(NEW_KEYS, { minLength: 1, maxLength: 4 })
      .chain((keys) =>
        fc.tuple(fc.constant(keys), fc.shuffledSubarray(keys, { minLength: keys.length })),
      )
    await holds(documents, orders, (original, [sets, resets]) => {
      let text = original
      for (const key of sets) text = edit(text, key, 'v', optionsFor(key))
      expect(sets.map((key) => read(text, key))).toEqual(sets.map(() => 'v'))
      for (const key of resets) text = edit(text, key, undefined, optionsFor(key))
      expect(text).toBe(original)
    })
  })

  test('any value reads back, and the old spelling restores the bytes', async () => {
    await holds(documents, fc.constantFrom(...OLD_KEYS), scalars, (original, key, scalar) => {
      const old = read(original, key)
      const value = Array.isArray(old) ? [scalar] : scalar
      const spelling = valueSource(original, key.split('.'), 'config.toml')
      const text = edit(original, key, value)
      expect(read(text, key)).toEqual(value)
      expect(edit(text, key, old, { spelling })).toBe(original)
    })
  })

  test('deleting loses no comment', async () => {
    await holds(documents, fc.constantFrom(...OLD_KEYS, 'skills.config'), (original, key) => {
      const text = edit(original, key, undefined)
      expect(read(text, key)).toBeUndefined()
      expect(countComments(text)).toBe(countComments(original))
    })
  })

  test('a list of tables becomes any other, and loses no comment', async () => {
    await holds(documents, entries, (original, list) => {
      const text = edit(original, 'skills.config', list)
      expect(read(text, 'skills.config')).toEqual(list)
      expect(countComments(text)).toBe(countComments(original))
    })
  })

  test('an entry added anywhere and removed again leaves the same bytes', async () => {
    await holds(documents, fc.nat(3), (original, index) => {
      const old = read(original, 'skills.config')
      const text = edit(original, 'skills.config', (old ?? []).toSpliced(index, 0, { path: 'new' }))
      expect(edit(text, 'skills.config', old)).toBe(original)
    })
  })
})

describe.skipIf(!hasOutsideFixtures)('files of others (skipped without ../shared/fixtures)', () => {
  test.each(['configs', 'toml-test'])('set and reset leaves the same bytes in %s', (folder) => {
    const root = join(outsideFixtures, folder)
    const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.toml'))
    expect(names.length).toBeGreaterThan(10)
    for (const name of names) {
      const original = readFileSync(join(root, name), 'utf8')
      for (const key of [
        'include_apps_instructions',
        'marked',
        'skills.include_instructions',
        'features.x',
        'tools.a.b.enabled',
      ]) {
        const old = read(original, key)
        const text = edit(original, key, !old, optionsFor(key))
        expect(read(text, key), `${key} in ${name}`).toBe(!old)
        expect(edit(text, key, old, optionsFor(key)), `${key} in ${name}`).toBe(original)
      }
    }
  })
})
