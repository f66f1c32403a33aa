/** The files under review, within the review's limits. */
import { closeSync, lstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode, Failure } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { isAbsent } from '../../platform/files.ts'
import { sha256 } from '../../platform/hash.ts'
import { isFixture, isLockfile } from '../paths.ts'

export const MAX_FILE_BYTES = 2 * 1024 * 1024
const MAX_TOTAL_BYTES = 64 * 1024 * 1024
const MAX_FILES = 10_000
/** As much as git looks at to call a file binary. */
const HEAD_BYTES = 8000

export const SKIPPED = {
  absent: 'It is no longer there.',
  binary: 'It is binary.',
  large: `It is larger than ${MAX_FILE_BYTES / 1024 / 1024} MiB.`,
  link: 'It is a symbolic link.',
  repository: 'It is a submodule or a repository of its own.',
  special: 'It is not a regular file.',
  conflict: 'It has a merge conflict.',
  filtered: 'It goes through a git filter, which a review does not run. Stage it to review it.',
  reordered: 'Too many of its lines changed places to tell which are new.',
  unfetched: 'This clone lacks its content.',
  badPatch: "The session's patch to it cannot be read. Review it as a git diff.",
  outside: 'It is outside the project.',
  tooMuch: 'The change has too much text. Review it in parts.',
} as const

const ADDS_NO_TEXT = new Set<string>([
  SKIPPED.absent,
  SKIPPED.binary,
  SKIPPED.link,
  SKIPPED.repository,
  SKIPPED.special,
  SKIPPED.outside,
])

interface Content {
  readonly lines: readonly string[]
  readonly hash: string
}

export interface FileUnderReview extends Content {
  /** From the root, with forward slashes. */
  readonly path: string
  /** For each added line, by its index in `lines`: the turn that wrote it. */
  readonly added: ReadonlyMap<number, number | null>
  readonly removed: readonly string[]
  readonly skipped: string | null
}

export const NO_CONTENT: Content = { lines: [], hash: '' }

export function skippedFile(path: string, reason: string): FileUnderReview {
  return { path, ...NO_CONTENT, added: new Map(), removed: [], skipped: reason }
}

/** Whether a file that was skipped for this reason may hold text that a review would compare. */
export function mayHoldText(root: string, path: string, reason: string): boolean {
  if (ADDS_NO_TEXT.has(reason) || isLockfile(path) || isFixture(path)) return false
  return !startsAsBinary(join(root, path))
}

function startsAsBinary(path: string): boolean {
  try {
    if (!lstatSync(path).isFile()) return false
    const head = Buffer.alloc(HEAD_BYTES)
    const file = openSync(path, 'r')
    try {
      return head.subarray(0, readSync(file, head)).includes(0)
    } finally {
      closeSync(file)
    }
  } catch {
    return false
  }
}

/** A string is the reason why the file is skipped. A link is never followed. */
export function readWorkingFile(path: string): Buffer | string {
  try {
    const stats = lstatSync(path)
    if (stats.isSymbolicLink()) return SKIPPED.link
    if (!stats.isFile()) return SKIPPED.special
    return stats.size > MAX_FILE_BYTES ? SKIPPED.large : readFileSync(path)
  } catch (error) {
    return isAbsent(error) ? SKIPPED.absent : `It cannot be read (${errorCode(error)}).`
  }
}

export function contentOf(bytes: Buffer | string): Content | string {
  if (typeof bytes === 'string') return bytes
  if (bytes.includes(0)) return SKIPPED.binary
  const lines = new TextDecoder().decode(bytes).split(/\r?\n/)
  // Git may change line ends on the way to the index, and an approval has to survive that.
  const hash = sha256(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'))
  return { lines: lines.at(-1) === '' ? lines.slice(0, -1) : lines, hash }
}

/** A review that left the rest out would pass what it never saw, so it is refused whole. */
export class Allowance {
  #files = 0
  #bytes = 0

  take(bytes: number): void {
    this.#files++
    this.takeBytes(bytes)
  }

  takeBytes(bytes: number): void {
    this.#bytes += bytes
    if (this.#files <= MAX_FILES && this.#bytes <= MAX_TOTAL_BYTES) return
    throw new Failure(
      'too-large',
      `A review takes ${figure(MAX_FILES)} changed files and ${MAX_TOTAL_BYTES / 1024 / 1024} MiB at most. Review a subfolder or a shorter range, or let git ignore generated files.`,
    )
  }
}
