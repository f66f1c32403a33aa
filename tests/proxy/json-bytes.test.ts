import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findCatalogs, removalsOf } from '../../main/proxy/conversations/blocks.ts'
import { Conversations } from '../../main/proxy/conversations/conversations.ts'
import {
  childrenOf,
  cutsFor,
  keyOf,
  parentOf,
  parseAt,
  rootField,
  spliced,
  textOf,
} from '../../main/proxy/conversations/json-bytes.ts'
import { Needle } from '../../main/proxy/conversations/needle.ts'
import { beginExchange } from '../../main/proxy/conversations/pin.ts'
import { catalog, CATALOG_LABEL, message, requestBody, turn } from './requests.ts'

const RUNS = { seed: 20_417, numRuns: 400 }

const awkward = fc.constantFrom(
  '"',
  '\\',
  '{',
  '}',
  '[',
  ']',
  ',',
  ':',
  '\n',
  'é',
  '😀',
  '"key":',
  'key',
  ' ',
)
const text = fc.array(awkward, { maxLength: 6 }).map((pieces) => pieces.join(''))
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.integer(), fc.constantFrom(null, true, 1.5e30)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.oneof(text, fc.constant('key')), tie('value'), { maxKeys: 3 }),
  ),
}))
const object = fc.dictionary(fc.constantFrom('key', 'a', 'b"key', 'c'), value)
const layout = fc.constantFrom('', ' ', '\r\n\t')
const bytesOf = (data, space) => Buffer.from(JSON.stringify(data, null, space))
const joined = (json, splices) => JSON.parse(Buffer.concat(spliced(json, splices)))

const part = fc.oneof(
  fc.tuple(fc.constantFrom(CATALOG_LABEL, CATALOG_LABEL, 'other'), text.map(catalog)),
  fc.tuple(fc.constantFrom(CATALOG_LABEL, 'other'), text),
)
const messages = fc.array(
  fc.tuple(fc.constantFrom('developer', 'user'), fc.array(part, { minLength: 1, maxLength: 4 })),
  { maxLength: 5 },
)
const bodyOf = (items) => requestBody(items.map(([role, parts]) => message(role, ...parts)))
const isCatalog = (role, [label, words]) =>
  role === 'developer' && label === CATALOG_LABEL && words.startsWith('<')

test('fields are found where JSON.parse finds them', async () => {
  await fc.assert(
    fc.property(object, layout, (data, space) => {
      const json = bytesOf(data, space)
      const parsed = JSON.parse(json)
      const starts = [...childrenOf(json, 0)]
      expect(
        starts.map((at) => [
          JSON.parse(`"${keyOf(json, at)}"`),
          parseAt(json, at),
          parentOf(json, at),
        ]),
      ).toEqual(Object.entries(parsed).map((entry) => [...entry, 0]))
      expect(parseAt(json, rootField(json, 'key'))).toEqual(parsed.key)
    }),
    RUNS,
  )
})

test('a needle is found where indexOf finds it', async () => {
  const tag = '<skills_instructions>'
  const needle = new Needle(Buffer.from(tag))
  const piece = fc.oneof(
    text,
    fc.constant(tag),
    fc.nat(tag.length).map((end) => tag.slice(0, end)),
  )
  await fc.assert(
    fc.property(fc.array(piece), fc.nat(40), (pieces, from) => {
      const haystack = Buffer.from(pieces.join(''))
      expect(needle.indexIn(haystack, from)).toBe(haystack.indexOf(tag, from))
    }),
    { ...RUNS, numRuns: 3000 },
  )
})

test('cutting items out of an array is filtering it', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(value, fc.boolean())), layout, (items, space) => {
      const json = bytesOf(
        items.map(([item]) => item),
        space,
      )
      const cut = [...childrenOf(json, 0)].filter((_at, index) => items[index][1])
      expect(
        joined(
          json,
          cutsFor(json, cut).map((range) => ({ range })),
        ),
      ).toEqual(JSON.parse(json).filter((_item, index) => !items[index][1]))
    }),
    RUNS,
  )
})

test('catalogs are found and removed as in the parsed request', async () => {
  await fc.assert(
    fc.property(messages, layout, (items, space) => {
      const json = bytesOf(bodyOf(items), space)
      const blocks = findCatalogs(json)
      expect(blocks.map(({ range }) => textOf(json.subarray(...range)))).toEqual(
        items.flatMap(([role, parts]) =>
          parts.filter((one) => isCatalog(role, one)).map(([, words]) => words),
        ),
      )
      const rest = items
        .map(([role, parts]) => [role, parts.filter((one) => !isCatalog(role, one))])
        .filter(([, parts]) => parts.length > 0)
      expect(joined(json, removalsOf(json, blocks))).toEqual(bodyOf(rest))
    }),
    RUNS,
  )
})

test('a damaged request never throws or hangs, and is changed in its catalog at most', async () => {
  const rules = { refresh: 'per_session', dropsAppended: true }
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(20), text), { minLength: 1, maxLength: 3 })
  const outside = (json) =>
    json.toString().replace(/<skills_instructions>.*<\/skills_instructions>/s, '')
  await fc.assert(
    fc.property(damage, fc.boolean(), (edits, isFrame) => {
      const conversations = new Conversations()
      const source = isFrame ? { chain: { history: null } } : { headers: { 'thread-id': 'thread' } }
      beginExchange(Buffer.from(turn('first')), source, rules, conversations).accepted()
      const json = Buffer.from(
        edits.reduce(
          (whole, [at, length, insert]) =>
            whole.slice(0, at % whole.length) + insert + whole.slice((at % whole.length) + length),
          turn('second'),
        ),
      )
      const exchange = beginExchange(json, source, rules, conversations)
      exchange.accepted()
      exchange.finished({ inputTokens: 1, cachedTokens: 0 })
      expect(outside(Buffer.concat(exchange.changed ?? [json]))).toBe(outside(json))
    }),
    { ...RUNS, numRuns: 3000 },
  )
})
