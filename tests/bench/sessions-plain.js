// The obvious way to add up a Codex home's tokens: read each line and parse it.
import { createReadStream, globSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { createZstdDecompress } from 'node:zlib'

let inputTokens = 0
for (const path of globSync(`${process.env.CODEX_HOME}/sessions/**/rollout-*`)) {
  const file = createReadStream(path)
  const input = path.endsWith('.zst') ? file.pipe(createZstdDecompress()) : file
  for await (const line of createInterface({ input })) {
    const { type, payload } = JSON.parse(line)
    if (type === 'token_usage_record') inputTokens += payload.usage.input_tokens
  }
}
console.log(JSON.stringify({ totals: { inputTokens } }))
