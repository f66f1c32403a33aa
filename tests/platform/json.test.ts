import { expect, test } from 'vitest'
import { parseStore } from '../../main/instructions/store.ts'
import { parseJson } from '../../main/platform/json.ts'
import { parseToml } from '../../main/platform/toml.ts'
import { hooksIn } from '../../main/provenance/guard/hooks-json.ts'
import { parseFields, parseRecord } from '../../main/sessions/records.ts'

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`

test('data may be nested 200 levels deep, and no more', () => {
  expect(parseJson(nested(200), 'a.json')).toHaveLength(1)
  expect(() => parseJson(nested(201), 'a.json')).toThrow('a.json is nested over 200 levels')
  expect(() => parseToml(`${'a.'.repeat(50_000)}a = 1`, 'a.toml')).toThrow('over 200 levels')
})

test('values are counted before parsing, and not those that a string spells', () => {
  const quoted = ['\\', '",[{'.repeat(9), '\\']
  expect(parseJson(JSON.stringify(quoted), 'a.json', 3)).toEqual(quoted)
  expect(() => parseJson(JSON.stringify([...quoted, 1]), 'a.json', 3)).toThrow('over 3 values')
})

test('each reader of JSON refuses what could not be written again', () => {
  const json = `{"layers":[],"type":"new","payload":${nested(50_000)}}`
  expect(parseStore(json)).toEqual({ kind: 'damaged', cause: 'it is nested over 200 levels deep' })
  expect(() => hooksIn(json, 'hooks.json')).toThrow('over 200 levels')
  expect(parseRecord(Buffer.from(json))).toBeNull()
  expect(parseFields(json)).toEqual({})
})
