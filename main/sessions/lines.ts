/** The lines of a session's file, plain or compressed. Offsets count uncompressed bytes. */
import { closeSync, constants, openSync, readSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { ownTurn } from '../platform/turns.ts'
import { unpack } from './zstd.ts'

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

/** The last line that was read, by which to tell that a file has only grown since. */
export interface LineMark extends Pick<Line, 'offset' | 'next'> {
  readonly checksum: number
}

export function markOf({ offset, next, bytes }: Line): LineMark {
  return { offset, next, checksum: crc32(bytes ?? '') }
}

export async function isInPlace(path: string, mark: LineMark): Promise<boolean> {
  if (isCompressed(path)) return false
  try {
    for await (const line of readLines(path, { from: mark.offset }))
      return line.next === mark.next && markOf(line).checksum === mark.checksum
  } catch {
    // Reading it from the start meets the same error, and reports it.
  }
  return false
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
  const chunks = isCompressed(path) ? readPacked(path) : readChunks(path, from, until)
  for await (const chunk of chunks) {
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

/** A trip through the thread pool costs more than a chunk does to read. */
async function* readChunks(path: string, from: number, until: number): AsyncGenerator<Buffer> {
  const file = openToRead(path)
  try {
    for (let position = from; position < until;) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, Math.ceil(until - position)))
      const bytesRead = readSync(file, buffer, 0, buffer.length, position)
      if (bytesRead === 0) return
      position += bytesRead
      yield buffer.subarray(0, bytesRead)
      if (position < until) await ownTurn()
    }
  } finally {
    closeSync(file)
  }
}

/** Without O_NONBLOCK, opening a named pipe waits for a writer. */
function openToRead(path: string): number {
  return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
}

async function* readPacked(path: string): AsyncGenerator<Buffer> {
  const file = openToRead(path)
  try {
    yield* unpack(file)
  } finally {
    closeSync(file)
  }
}

function trim(bytes: Buffer, offset: number): Buffer {
  const line = bytes[bytes.length - 1] === CARRIAGE_RETURN ? bytes.subarray(0, -1) : bytes
  const isMarked = offset === 0 && line.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK)
  return isMarked ? line.subarray(BYTE_ORDER_MARK.length) : line
}
