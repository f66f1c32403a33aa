import { parentPort } from 'node:worker_threads'
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base'
import { GptEncoding } from 'gpt-tokenizer/GptEncoding'

// Text such as <|endoftext|> in a user's file is ordinary text; by default it would throw.
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() }
const RUN_LENGTH = 3
const SLOTS = 2 ** 18

/** Of the characters from `start` to `last`, both included. */
function slotOf(text: string, start: number, last: number): number {
  let slot = 0
  for (let at = Math.max(start, 0); at <= last; at++)
    slot = (slot * 613 + text.charCodeAt(at) + 1) & (SLOTS - 1)
  return slot
}

/**
 * Indexing all 200,000 tokens takes longer than a measurement. Only a token that occurs in a text
 * can play a part in its count, so those with a run of characters that no text has are left out.
 */
function ranksFor(texts: readonly string[]): typeof ranks {
  const seen = new Uint8Array(SLOTS)
  // Half a surrogate pair is encoded as U+FFFD.
  for (const text of texts.map((text) => text.toWellFormed())) {
    for (let last = 0; last < text.length; last++) {
      for (let back = 0; back < RUN_LENGTH; back++) seen[slotOf(text, last - back, last)] = 1
    }
  }
  return ranks.filter((token) => {
    // Bytes that are not whole characters.
    if (typeof token !== 'string') return true
    for (let last = token.length - 1; last >= 0; last--) {
      if (!seen[slotOf(token, last - RUN_LENGTH + 1, last)]) return false
    }
    return true
  })
}

function count(texts: readonly string[]): number[] {
  const encoding = GptEncoding.getEncodingApi('o200k_base', () => ranksFor(texts))
  return texts.map((text) => encoding.countTokens(text, AS_PLAIN_TEXT))
}

// The first count compiles all this, which is best done while Codex is still at work.
count(['A first count, of unmergeable words.'])
parentPort?.on('message', (texts: string[]) => parentPort?.postMessage(count(texts)))
