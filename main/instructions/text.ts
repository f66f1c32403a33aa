import { randomBytes } from 'node:crypto'
import { Failure } from '../platform/failure.ts'
import { figure } from '../platform/figure.ts'
import { sha256 } from '../platform/hash.ts'
import { redact } from '../platform/redact.ts'
import type { Check, Limits, Writing } from './types.ts'

/** opencodex's limits, so that it can open whatever we save. Codex has none. */
export const LIMITS: Limits = {
  layers: 32,
  titleLength: 80,
  bodyBytes: 65_536,
  joinedBytes: 131_072,
}

export const ID_PATTERN = /^[a-z0-9]{6}$/

const CONTROL_OR_HALF_CHARACTER = /[^\P{Cc}\t\n\r]|\p{Cs}/u

export function newId(): string {
  return randomBytes(3).toString('hex')
}

export function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

export function revisionOfWriting({ title, body }: Writing): string {
  return sha256(JSON.stringify([title, body]))
}

/** A title as it appears in a message or the history. */
export function quoted(title: string): string {
  return `“${redact(title)}”`
}

export function bytesOver(text: string, limit: number): string | null {
  const bytes = Buffer.byteLength(text)
  if (bytes <= limit) return null
  return `${figure(bytes)} bytes, which is ${figure(bytes - limit)} over the limit of ${limit / 1024} KiB`
}

export function characterFault(text: string): Check['fault'] {
  const match = CONTROL_OR_HALF_CHARACTER.exec(text)
  if (match === null) return null
  const code = `U+${match[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
  const what = match[0].isWellFormed() ? 'the control character' : 'half of a character,'
  const lines = text.slice(0, match.index).split('\n')
  const place = `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`
  return { message: `${place} holds ${what} ${code}. Remove it.`, at: match.index }
}

/** Why a body cannot be saved. */
export function bodyFault(body: string): Check['fault'] {
  const over = bytesOver(withUnixLines(body), LIMITS.bodyBytes)
  return over ? { message: `The text is ${over}. Shorten it.`, at: null } : characterFault(body)
}

export function cleanTitle(typed: string): string {
  const title = typed.trim()
  const refuse = (message: string): Failure => new Failure('invalid-title', message)
  if (title === '') throw refuse('Give it a title.')
  if (title.length > LIMITS.titleLength) {
    throw refuse(
      `The title has ${title.length} characters, and the limit is ${LIMITS.titleLength}.`,
    )
  }
  if (/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(title))
    throw refuse('A title is one line, with no control characters.')
  return title
}

/** Line endings become LF. Nothing else changes: no trimming, and a tab stays a tab. */
export function cleanWriting({ title, body }: Writing): Writing {
  const cleaned = { title: cleanTitle(title), body: withUnixLines(body) }
  const fault = bodyFault(cleaned.body)
  if (fault) throw new Failure('invalid-text', fault.message)
  if (body.trim() === '') throw new Failure('invalid-text', 'There is no text to save.')
  return cleaned
}
