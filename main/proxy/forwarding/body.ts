/** Takes in the body of a model request. */
import type { IncomingMessage } from 'node:http'
import { promisify } from 'node:util'
import { zstdDecompress, type Zlib } from 'node:zlib'
import { errorCode } from '../../platform/failure.ts'

/** Compressed or not. A full context window with images is some tens of megabytes. */
export const MAX_BODY_BYTES = 128 * 1024 * 1024
/** Node's own code for too much output from zstd. */
export const TOO_LARGE_CODE = 'ERR_BUFFER_TOO_LARGE'
const LEAST_BUFFER_BYTES = 64 * 1024
const SPARES_OF_A_SIZE = 16
/** A history compresses to about a quarter, and each chunk of output is a trip to the thread pool. */
const ZSTD_RATIO = 4

/**
 * Reads bodies into buffers that are used again: megabytes of fresh memory for each request would
 * keep the garbage collector busier than forwarding does. It may take the spares at any time.
 */
export class Bodies {
  readonly #spares = new Map<number, WeakRef<ArrayBufferLike>[]>()

  read(request: IncomingMessage): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      let body = this.#take(Number(request.headers['content-length'] ?? 0))
      let bytes = 0
      const end = (): void => resolve(body.subarray(0, bytes))
      const add = (chunk: Buffer): void => {
        if (bytes + chunk.length > MAX_BODY_BYTES) {
          request.off('data', add).off('end', end)
          return reject(Object.assign(new RangeError('Too large'), { code: TOO_LARGE_CODE }))
        }
        if (bytes + chunk.length > body.length) {
          const full = body
          body = this.#take(bytes + chunk.length)
          full.copy(body, 0, 0, bytes)
          this.recycle(full)
        }
        bytes += chunk.copy(body, bytes)
        free(chunk)
      }
      request.on('data', add).on('end', end).on('error', reject)
    })
  }

  /** Only once nothing can read the body any more, a socket included: another will overwrite it. */
  recycle({ buffer }: Buffer): void {
    const spares = this.#spares.get(buffer.byteLength) ?? []
    this.#spares.set(buffer.byteLength, [
      ...spares.slice(1 - SPARES_OF_A_SIZE),
      new WeakRef(buffer),
    ])
  }

  #take(bytes: number): Buffer {
    // Four sizes to each doubling: few enough to be used again, and at most a quarter too large.
    const step = Math.max(2 ** Math.floor(Math.log2(bytes) - 2), LEAST_BUFFER_BYTES)
    const size = Math.ceil(bytes / step) * step
    const spare = this.#spares.get(size)?.pop()?.deref()
    return spare ? Buffer.from(spare) : Buffer.allocUnsafeSlow(size)
  }
}

/** Left to the collector, every 64 MiB of chunks would cost a full collection. */
function free({ buffer, length }: Buffer): void {
  if (buffer instanceof ArrayBuffer && buffer.byteLength === length) buffer.transfer(0)
}

/** Null for a body that is not one whole zstd frame: the upstream can make of it what it will. */
export async function decompress(body: Buffer): Promise<Buffer | null> {
  const chunkSize = Math.min(Math.max(ZSTD_RATIO * body.length, LEAST_BUFFER_BYTES), MAX_BODY_BYTES)
  const options = { maxOutputLength: MAX_BODY_BYTES, chunkSize, info: true }
  try {
    const result: unknown = await promisify(zstdDecompress)(body, options)
    const { buffer, engine } = result as { buffer: Buffer; engine: Zlib }
    return engine.bytesWritten === body.length ? buffer : null
  } catch (error) {
    if (errorCode(error) === TOO_LARGE_CODE) throw error
    return null
  }
}
