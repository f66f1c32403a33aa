/** Unpacks a file of one or more zstd frames. zlib alone stops after the first without a word. */
import { fstatSync, readSync } from 'node:fs'
import { createZstdDecompress, type ZstdDecompress } from 'node:zlib'
import { figure } from '../platform/figure.ts'

/** Sessions compress to about a tenth. */
const MAX_RATIO = 1000
const ALWAYS_UNPACKED_BYTES = 4 * 1024 * 1024
/** Each needs a decoder of its own. Codex writes one. */
const MAX_FRAMES = 10_000
const CHUNK_BYTES = 256 * 1024
/** A frame that holds another program's notes, such as a seek table. */
const SKIPPABLE_MAGIC = /^5[\da-f]2a4d18$/

export async function* unpack(file: number): AsyncGenerator<Buffer> {
  const { size } = fstatSync(file)
  let unpacked = 0
  for (let start = 0, frames = 0; start < size; frames++) {
    if (frames === MAX_FRAMES) throw badData(`it has over ${figure(MAX_FRAMES)} frames`)
    const decoder = createZstdDecompress({ chunkSize: CHUNK_BYTES })
    feed(decoder, file, start).catch((error: Error) => decoder.destroy(error))
    const before = unpacked
    for await (const chunk of decoder as AsyncIterable<Buffer>) {
      unpacked += chunk.length
      if (unpacked > ALWAYS_UNPACKED_BYTES + MAX_RATIO * (start + decoder.bytesWritten))
        throw badData(`it unpacks to over ${figure(MAX_RATIO)} times its size`)
      yield chunk
    }
    const end = start + decoder.bytesWritten
    // zlib does not tell of a frame that was cut short, and here no half line would show it.
    const isLost = start > 0 && end === size && unpacked === before && !isSkippable(file, start)
    if (isLost || end === start) throw badData('its last frame is cut short')
    start = end
  }
}

/** One chunk at a time, since what the decoder leaves of a chunk shows where its frame ends. */
async function feed(decoder: ZstdDecompress, file: number, start: number): Promise<void> {
  for (let fed = 0; fed === decoder.bytesWritten && !decoder.destroyed;) {
    const chunk = readAt(file, start + fed, CHUNK_BYTES)
    if (chunk.length === 0) break
    fed += chunk.length
    await new Promise((resolve) => decoder.write(chunk, resolve))
  }
  decoder.end()
}

function isSkippable(file: number, start: number): boolean {
  return SKIPPABLE_MAGIC.test(readAt(file, start, 4).toString('hex'))
}

function readAt(file: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length)
  return buffer.subarray(0, readSync(file, buffer, 0, length, position))
}

function badData(message: string): Error {
  return Object.assign(new Error(message), { code: 'Z_DATA_ERROR' })
}
