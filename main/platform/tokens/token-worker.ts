import { parentPort } from 'node:worker_threads'
import { GptEncoding } from 'gpt-tokenizer/GptEncoding'
import vocabulary from './token-vocabulary.ts'

// Text such as <|endoftext|> in a user's file is ordinary text; by default it would throw.
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() }
const RUN_LENGTH = 3
const SLOTS = 2 ** 18
const BLOCK_LENGTH = 16_384

const lengths = Buffer.from(vocabulary.lengths, 'base64')

/** Of the characters from `start` to `last`, both included. */
function slotOf(text: string, start: number, last: number): number {
  let slot = 0
  for (let at = start; at <= last; at++) slot = (slot * 613 + text.charCodeAt(at) + 1) & (SLOTS - 1)
  return slot
}

/**
 * Indexing all 200,000 tokens takes longer than a measurement. Only a token that occurs in a text
 * can play a part in its count, so those with a run of characters that no text has are left out.
 */
function ranksFor(texts: readonly string[]): (string | number[])[] {
  const seen = new Uint8Array(SLOTS)
  // Half a surrogate pair is encoded as U+FFFD.
  for (const text of texts.map((text) => text.toWellFormed())) {
    for (let last = 0; last < text.length; last++) {
      for (let start = Math.max(last - RUN_LENGTH + 1, 0); start <= last; start++)
        seen[slotOf(text, start, last)] = 1
    }
  }
  const { characters, fragments } = vocabulary
  const kept = []
  for (let rank = 0, start = 0, fragment = 0; rank < lengths.length; rank++) {
    const end = start + lengths[rank]!
    let last = end - 1
    while (last >= start && seen[slotOf(characters, Math.max(last - RUN_LENGTH + 1, start), last)])
      last--
    if (end === start) kept.push(fragments[fragment++]!)
    else if (last < start) kept.push(characters.slice(start, end))
    start = end
  }
  return kept
}

/**
 * The tokenizer needs over 100 bytes for each character of a word, or of a run of signs or spaces.
 * So a text is cut after each block that lies wholly within one, and nowhere else.
 */
function piecesOf(text: string): string[] {
  const cuts = [0]
  for (let start = 0, end; start + BLOCK_LENGTH < text.length; start = end) {
    end = start + BLOCK_LENGTH + Number(text.codePointAt(start + BLOCK_LENGTH - 1)! > 0xffff)
    const block = text.slice(start, end)
    if (!/[^\p{L}\p{M}]/u.test(block) || !/[\p{L}\p{N}]/u.test(block)) cuts.push(end)
  }
  return cuts.map((cut, index) => text.slice(cut, cuts[index + 1]))
}

function count(texts: readonly string[]): number[] {
  const encoding = GptEncoding.getEncodingApi('o200k_base', () => ranksFor(texts))
  return texts.map((text) =>
    piecesOf(text).reduce((sum, piece) => sum + encoding.countTokens(piece, AS_PLAIN_TEXT), 0),
  )
}

// The first count compiles all this, which is best done while Codex is still at work.
count(['A first count, of unmergeable words.'])
parentPort?.on('message', (texts: string[]) => parentPort?.postMessage(count(texts)))
