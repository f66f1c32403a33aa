import { parentPort } from 'node:worker_threads'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'

// Text such as <|endoftext|> in a user's file is ordinary text; by default it would throw.
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() }

parentPort?.on('message', (texts: string[]) => {
  parentPort?.postMessage(texts.map((text) => countTokens(text, AS_PLAIN_TEXT)))
})
