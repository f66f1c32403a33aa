import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { Conversations } from '../../../main/proxy/conversations/conversations.ts'
import { parseAt, rootField } from '../../../main/proxy/conversations/json-bytes.ts'
import { Needle } from '../../../main/proxy/conversations/needle.ts'
import { beginExchange } from '../../../main/proxy/conversations/pin.ts'
import { tokensIn } from '../../../main/proxy/conversations/usage.ts'
import {
  catalog,
  CATALOG_LABEL,
  listing,
  message,
  prompt,
  requestBody,
  turn,
} from '../../proxy/requests.ts'
import { mistyped, nested } from './inputs.ts'

const RULES = { refresh: 'per_session', dropsAppended: true }
const TAGS = ['<skills_instructions>', '</skills_instructions>']
const TOKENS = [...'[]{},:', '\\"', '\\\\', '{},', '"generate":1,', '"usage":', ...TAGS]
const bodyWith = (...input) => JSON.stringify(requestBody(input))
const many = (item, length) => Array(Math.ceil(length / JSON.stringify(item).length)).fill(item)

function parsed(json) {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

const requests = {
  name: "the proxy's pin",
  samples: mistyped(requestBody([listing('second'), prompt('mine'), listing('third')])).map(
    (body) => JSON.stringify(body),
  ),
  tokens: TOKENS,
  runs: 5000,
  shapes: [
    (length) => `{"a":${nested('[', '', ']', length)},${turn('second').slice(1)}`,
    (length) => bodyWith(...many({ generate: 1 }, length)),
    (length) => bodyWith(...many(listing(''), length)),
    (length) => bodyWith(message('developer', ...many([CATALOG_LABEL, catalog('')], length))),
    (length) => bodyWith({ content: many({ text: TAGS.join('') }, length), role: 'user' }),
  ],
  check(text) {
    const json = Buffer.from(text)
    const conversations = new Conversations()
    const begin = (bytes) =>
      beginExchange(bytes, { chain: { history: null } }, RULES, conversations)
    begin(Buffer.from(turn('first'))).accepted()
    const exchange = begin(json)
    exchange.accepted()
    exchange.finished({ inputTokens: 1, cachedTokens: 0 })
    assert.equal(json.toString(), text)
    const body = parsed(text)
    if (!exchange.changed || body === undefined) return
    const sent = JSON.parse(Buffer.concat(exchange.changed))
    const users = ({ input }) => [input].flat().filter((item) => item?.role === 'user')
    assert.deepEqual(Object.keys(sent), Object.keys(body))
    assert.deepEqual(users(sent), users(body))
    assert.deepEqual(parseAt(json, rootField(json, 'client_metadata')), body.client_metadata)
  },
}

const usage = {
  name: "the proxy's usage reader",
  samples: mistyped({
    output: [{ text: '"usage":{"input_tokens":9}' }],
    usage: { input_tokens: 7, input_tokens_details: { cached_tokens: 3 } },
  }).map((response) => JSON.stringify(response)),
  tokens: TOKENS,
  runs: 3000,
  check(text) {
    const tokens = tokensIn(Buffer.from(`data: ${text}\n\n`))
    const given = parsed(text)?.usage?.input_tokens
    if (tokens && typeof given === 'number') assert.equal(tokens.inputTokens, given)
  },
}

const search = {
  name: "the proxy's search, against indexOf",
  samples: fc.constantFrom('', TAGS[0], TAGS.join('').repeat(3)),
  tokens: [...TAGS, '<skills_', 'instructions>', 'ills'],
  runs: 3000,
  check(text) {
    const [json, tag] = [text, TAGS[0]].map((each) => Buffer.from(each))
    const needle = new Needle(tag)
    for (let from = 0; from <= Math.min(json.length, 100); from++)
      assert.equal(needle.indexIn(json, from), json.indexOf(tag, from))
  },
}

export const proxyTargets = [requests, usage, search]
