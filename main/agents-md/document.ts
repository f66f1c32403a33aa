import { closeSync, constants, openSync, readSync, statSync } from 'node:fs'
import { errorCode } from '../platform/failure.ts'

/** Beyond this a file is known by its size alone. It is 128 times Codex's default cap. */
export const MAX_READ_BYTES = 4 * 1024 * 1024

// Codex's white space, which unlike `trim`'s has U+0085 and lacks the byte order mark.
const NOT_BLANK = /\P{White_Space}/u

export interface Document {
  readonly kind: 'file'
  readonly path: string
  readonly size: number
  /** The first MAX_READ_BYTES at most; empty when it cannot be read. */
  readonly bytes: Buffer
  /** Those bytes, with U+FFFD for any that are not UTF-8. */
  readonly text: string
  /** How many bytes of white space it starts with. */
  readonly blankBytes: number
  /** The system's code, when the file is there and cannot be read. */
  readonly readError: string | null
}

export type Entry =
  | Document
  | { readonly kind: 'absent' | 'not-a-file'; readonly path: string }
  | { readonly kind: 'error'; readonly path: string; readonly code: string }

/** What is at a path, links followed. A pipe or a device is never opened. */
export function readEntry(path: string, maxBytes = MAX_READ_BYTES): Entry {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats === undefined) return { kind: 'absent', path }
    return stats.isFile() ? readDocument(path, stats.size, maxBytes) : { kind: 'not-a-file', path }
  } catch (error) {
    return { kind: 'error', path, code: errorCode(error) ?? 'unknown' }
  }
}

function readDocument(path: string, size: number, maxBytes: number): Document {
  let bytes = Buffer.alloc(0)
  let readError: string | null = null
  try {
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    try {
      const buffer = Buffer.allocUnsafe(Math.min(size, maxBytes))
      bytes = buffer.subarray(0, readSync(file, buffer))
    } finally {
      closeSync(file)
    }
  } catch (error) {
    readError = errorCode(error) ?? 'unknown'
  }
  const text = bytes.toString()
  const firstWord = text.search(NOT_BLANK)
  const blankBytes = firstWord === -1 ? bytes.length : Buffer.byteLength(text.slice(0, firstWord))
  return { kind: 'file', path, size, bytes, text, blankBytes, readError }
}

export function isBlank(text: string): boolean {
  return !NOT_BLANK.test(text)
}

export function hasText({ size, blankBytes }: Document): boolean {
  return size > blankBytes
}

export function trimmed(text: string): string {
  let end = text.length
  while (end > 0 && isBlank(text.charAt(end - 1))) end--
  return text.slice(Math.max(text.search(NOT_BLANK), 0), end)
}
