/** The lines of a session's file, plain or compressed. Offsets count uncompressed bytes. */
import { createReadStream } from 'node:fs'
import { pipeline, type Readable } from 'node:stream'
import { createZstdDecompress } from 'node:zlib'

export const MAX_LINE_BYTES = 64 * 1024 * 1024

const CHUNK_BYTES = 256 * 1024
const BYTE_ORDER_MARK = Buffer.from('\ufeff')
const LINE_FEED = 0x0a
const CARRIAGE_RETURN = 0x0d

export interface Line {
  readonly offset: number
  /** Where the next line starts. */
  readonly next: number
  /** Without its line ending. Null for a line that is past the limit or will never be finished. */
  readonly bytes: Buffer | null
}

export interface Span {
  /** Where a line starts. */
  readonly from?: number
  /** A line that ends after this offset is left out. */
  readonly until?: number
}

export function isCompressed(path: string): boolean {
  return path.endsWith('.zst')
}

/** Empty lines are left out, and so is a last line with no ending: Codex is still writing it. */
export async function* readLines(path: string, span: Span = {}): AsyncGenerator<Line> {
  for await (const lines of readLineBatches(path, span)) yield* lines
}

/** As `readLines`, without the cost of a promise for each line. */
export async function* readLineBatches(
  path: string,
  { from = 0, until = Infinity }: Span = {},
): AsyncGenerator<Line[]> {
  let offset = from
  let position = isCompressed(path) ? 0 : from
  let pieces: Buffer[] = []
  for await (const chunk of open(path, position, until) as AsyncIterable<Buffer>) {
    const lines: Line[] = []
    let start = Math.max(0, from - position)
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) !== -1; start = end + 1) {
      const next = position + end + 1
      if (next > until) break
      const last = chunk.subarray(start, end)
      const isTooLong = next - offset > MAX_LINE_BYTES
      const bytes = isTooLong
        ? null
        : trim(pieces.length > 0 ? Buffer.concat([...pieces, last]) : last, offset)
      if (bytes?.length !== 0) lines.push({ offset, next, bytes })
      if (pieces.length > 0) pieces = []
      offset = next
    }
    position += chunk.length
    if (position - offset > MAX_LINE_BYTES) pieces = []
    else if (start < chunk.length) pieces.push(chunk.subarray(start))
    if (lines.length > 0) yield lines
    if (position >= until) return
  }
  // Nobody is still writing a compressed file, and zlib does not tell of one that was cut short.
  if (isCompressed(path) && (offset < position || position === 0))
    yield [{ offset, next: position, bytes: null }]
}

function open(path: string, start: number, until: number): Readable {
  const options = { start, highWaterMark: CHUNK_BYTES }
  if (!isCompressed(path))
    return createReadStream(path, { ...options, end: Math.max(start, Math.ceil(until) - 1) })
  const file = createReadStream(path, options)
  // An error in either stream reaches the reader through the last one.
  return pipeline(file, createZstdDecompress({ chunkSize: CHUNK_BYTES }), () => undefined)
}

function trim(bytes: Buffer, offset: number): Buffer {
  const line = bytes[bytes.length - 1] === CARRIAGE_RETURN ? bytes.subarray(0, -1) : bytes
  const isMarked = offset === 0 && line.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK)
  return isMarked ? line.subarray(BYTE_ORDER_MARK.length) : line
}
