import * as fc from 'fast-check'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { Cache } from '../../main/platform/storage/cache.ts'
import { TokenCounter } from '../../main/platform/tokens/tokens.ts'
import { cli, scratchUser } from '../support/app.ts'
import { createScratch, repository } from '../support/scratch.ts'

const scratch = createScratch()
const counter = new TokenCounter(new Cache(scratch.dataHome))
afterAll(() => counter.rest().then(scratch.remove))

async function expectSameAsWholeVocabulary(texts) {
  const expected = texts.map((text) => countTokens(text, { disallowedSpecial: new Set() }))
  expect(await counter.countOnce(texts)).toEqual(expected)
}

test.each([
  '',
  'a',
  '<|endoftext|>',
  '\ufeffusing System;',
  'half \ud83d a pair \udc00\udc00',
  '테스트를 먼저 실행하세요. 先运行测试。 Сначала тесты. 👩‍👩‍👧',
  `${' '.repeat(300)}\r\n\r\n${'='.repeat(300)}${'a'.repeat(3000)}`,
])('counts odd text %# as the whole vocabulary does', (text) => expectSameAsWholeVocabulary([text]))

test('counts long text with no spaces as the whole vocabulary does', () =>
  expectSameAsWholeVocabulary(['if(ready){start(1)}'.repeat(5000), '先运行测试。'.repeat(9000)]))

// In one piece, each would take a minute or overflow the stack.
test.each(['a', '=', '\u{20000}'])('counts megabytes of "%s" in pieces', async (character) => {
  const block = character.repeat(16_384 / character.length)
  const [one, all] = await counter.countOnce([block, block.repeat(512)])
  expect(all).toBe(one * 512)
})

test('counts the manual as the whole vocabulary does', async () => {
  const docs = join(repository, 'docs')
  for (const name of readdirSync(docs).filter((name) => name.endsWith('.md')))
    await expectSameAsWholeVocabulary([readFileSync(join(docs, name), 'utf8')])
})

test('counts any texts as the whole vocabulary does', async () => {
  const codeUnit = fc.nat(0xffff).map((code) => String.fromCharCode(code))
  const unit = fc.oneof(fc.lorem(), fc.string(), fc.string({ unit: 'grapheme' }), codeUnit)
  const texts = fc.array(fc.string({ unit }), { maxLength: 3 })
  await fc.assert(fc.asyncProperty(texts, expectSameAsWholeVocabulary), { seed: 1, numRuns: 100 })
})

test('the built command, whose vocabulary is packed ahead, counts the same', async () => {
  const user = scratchUser({
    'project/AGENTS.md': '先运行测试。 Сначала тесты. 👩‍👩‍👧 \u{20000}\u2028',
  })
  const { layers } = (await cli(user, ['stack', '--json'])).json()
  expect(layers.some(({ text }) => text.includes('Сначала'))).toBe(true)
  expect(layers.map(({ tokens }) => tokens)).toEqual(layers.map(({ text }) => countTokens(text)))
})
