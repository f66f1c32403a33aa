import type { Transform } from 'node:stream'
import { createBrotliDecompress, createUnzip, createZstdDecompress } from 'node:zlib'
import { lastValueOf, parseAt } from './json-bytes.ts'

/** The usage is among the last fields of a response's last event. */
const TAIL_BYTES = 64 * 1024

export interface Tokens {
  readonly inputTokens: number
  readonly cachedTokens: number
}

export function tokensIn(bytes: Buffer): Tokens | null {
  try {
    const usage = parseAt(bytes, lastValueOf(bytes, 'usage')) as {
      input_tokens?: unknown
      input_tokens_details?: { cached_tokens?: unknown } | null
    } | null
    if (typeof usage?.input_tokens !== 'number') return null
    return {
      inputTokens: usage.input_tokens,
      cachedTokens: Number(usage.input_tokens_details?.cached_tokens) || 0,
    }
  } catch {
    return null
  }
}

const DECODERS: Readonly<Record<string, (() => Transform) | undefined>> = {
  gzip: createUnzip,
  deflate: createUnzip,
  br: createBrotliDecompress,
  zstd: createZstdDecompress,
}

/** Reads along with a response, and keeps only its end. */
export class ResponseTail {
  readonly #chunks: Buffer[] = []
  readonly #decoder: Transform | undefined
  readonly #decoded: Promise<void> | undefined
  #bytes = 0

  constructor(encoding: string | undefined) {
    const decoder =
      encoding && Object.hasOwn(DECODERS, encoding) ? DECODERS[encoding]?.() : undefined
    this.#decoder = decoder
      ?.on('data', (chunk: Buffer) => this.#keep(chunk))
      .on('error', () => undefined)
    this.#decoded = decoder && new Promise((resolve) => decoder.on('close', resolve))
  }

  add(chunk: Buffer): void {
    if (this.#decoder) this.#decoder.write(chunk)
    else this.#keep(chunk)
  }

  /** Also for a stream that was cut: Codex hangs up as soon as it has the last event. */
  async tokens(): Promise<Tokens | null> {
    this.#decoder?.end()
    await this.#decoded
    return tokensIn(Buffer.concat(this.#chunks))
  }

  #keep(chunk: Buffer): void {
    this.#chunks.push(chunk)
    this.#bytes += chunk.length
    while (this.#bytes - (this.#chunks[0]?.length ?? 0) > TAIL_BYTES)
      this.#bytes -= this.#chunks.shift()?.length ?? 0
  }
}
