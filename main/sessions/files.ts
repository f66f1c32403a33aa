/** Where Codex keeps its session files, and what their names say. */
import { readdirSync, statSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { inSlices } from '../platform/turns.ts'
import { isAbsent } from '../platform/files.ts'
import { isCompressed } from './lines.ts'

export const ARCHIVE_FOLDER = 'archived_sessions'
export const SESSION_FOLDERS = ['sessions', ARCHIVE_FOLDER]
/** Year, month and day. */
export const FOLDER_DEPTH = 3

const FILE_NAME = /^rollout-.*\.jsonl(?:\.zst)?$/
const UUID = '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}'
const IDS = new RegExp(`(${UUID})(?:_(${UUID}))?`)

export interface SessionFile {
  /** Codex's rollout id. It is the thread's id, except in a file that a revert started. */
  readonly id: string
  readonly path: string
  readonly size: number
  readonly modifiedAt: number
}

/** `rollout` is what `history_base.thread_id` names. */
export function idsOf(path: string): { thread: string; rollout: string } {
  const name = basename(path)
  const [, thread = name.replace(/\.zst$/, ''), rollout = thread] = IDS.exec(name) ?? []
  return { thread, rollout }
}

/**
 * Each thread's files, oldest first: going back to an earlier turn starts a new file.
 * What cannot be looked at is listed as a file, so that reading it reports the cause.
 */
export async function findThreads(codexHome: string): Promise<Map<string, SessionFile[]>> {
  const threads = new Map<string, SessionFile[]>()
  for (const folder of SESSION_FOLDERS) {
    await inSlices(walk(join(codexHome, folder), FOLDER_DEPTH), ({ path, size, modifiedAt }) => {
      const { thread, rollout } = idsOf(path)
      threads.set(thread, withFile(threads.get(thread), { id: rollout, path, size, modifiedAt }))
    })
  }
  return threads
}

/** Differs whenever one of the files has moved or changed. */
export function signatureOf(files: readonly SessionFile[]): string {
  return files.map(({ path, size, modifiedAt }) => `${size} ${modifiedAt} ${path}`).join('\n')
}

function* walk(folder: string, depth: number): Generator<Omit<SessionFile, 'id'>> {
  for (const name of attempt(() => readdirSync(folder), []) ?? [null]) {
    const path = name === null ? folder : folder + sep + name
    const stats = name === null ? null : attempt(() => statSync(path), undefined)
    if (stats?.isDirectory()) {
      if (depth > 0) yield* walk(path, depth - 1)
    } else if (name === null || (FILE_NAME.test(name) && (stats === null || stats?.isFile()))) {
      yield { path, size: stats?.size ?? 0, modifiedAt: stats?.mtimeMs ?? 0 }
    }
  }
}

/** Null when the system refuses. */
function attempt<Result>(look: () => Result, ifAbsent: Result): Result | null {
  try {
    return look()
  } catch (error) {
    return isAbsent(error) ? ifAbsent : null
  }
}

/** Of two copies of one file, the plain one counts, as it does for Codex; then the longer. */
function withFile(files: SessionFile[] | undefined, file: SessionFile): SessionFile[] {
  if (files === undefined) return [file]
  const rank = ({ path, size }: SessionFile): number => (isCompressed(path) ? -1 : size)
  const twin = files.find(({ id }) => id === file.id)
  if (twin && rank(twin) >= rank(file)) return files
  return [...files.filter((each) => each !== twin), file].sort((a, b) => (a.id < b.id ? -1 : 1))
}
