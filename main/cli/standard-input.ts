import { isUtf8 } from 'node:buffer'
import { Failure } from '../platform/failure.ts'

export async function readStandardInput(maxBytes: number): Promise<string> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes > maxBytes)
      throw new Failure('too-large', `Standard input is over ${maxBytes} bytes.`)
    chunks.push(chunk)
  }
  const input = Buffer.concat(chunks)
  if (isUtf8(input)) return input.toString()
  throw new Failure('not-utf8', 'Standard input is not UTF-8 text.')
}
