import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsync,
  mkdirSync,
  openSync,
  writeFile,
} from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { errorCode, errorMessage, Failure } from '../platform/failure.ts'
import { removeFileSync } from '../platform/remove.ts'

const BUSY_PATIENCE_MS = process.platform === 'win32' ? 3000 : 0
const BUSY_RETRY_MS = 25

// Only what waits for the disk is left to another thread.
const write = promisify(writeFile)
const flush = promisify(fsync)

interface Attributes {
  readonly mode?: number
  readonly owner?: { readonly uid: number; readonly gid: number } | null
}

/** Creates a file and flushes it. Its name is durable only after `syncFolder`. */
export async function createSynced(
  path: string,
  text: string,
  { mode, owner }: Attributes,
): Promise<void> {
  const file = openSync(path, 'wx', mode === undefined ? 0o666 : 0o600)
  try {
    const made = fstatSync(file)
    if (owner && (owner.uid !== made.uid || owner.gid !== made.gid)) {
      fchownSync(file, owner.uid, owner.gid)
    }
    if (mode !== undefined && mode !== (made.mode & 0o7777)) fchmodSync(file, mode)
    await write(file, text)
    await flush(file)
  } finally {
    closeSync(file)
  }
}

export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = openSync(path, 'r')
  try {
    await flush(folder)
  } catch (error) {
    // Some network and shared-folder file systems cannot flush a folder.
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error
  } finally {
    closeSync(folder)
  }
}

export async function makeFolder(path: string, mode?: number): Promise<void> {
  const outermost = mkdirSync(path, { recursive: true, mode })
  if (outermost !== undefined) await syncFolder(dirname(outermost))
}

export async function removeFile(path: string): Promise<void> {
  await whenFree(() => removeFileSync(path))
}

/**
 * Windows refuses to replace a file while anyone has it open, as a virus scanner, Codex or our own
 * watch does for a moment.
 */
export async function whenFree<Value>(
  attempt: () => Value | Promise<Value>,
  patienceMs = BUSY_PATIENCE_MS,
): Promise<Value> {
  const deadline = performance.now() + patienceMs
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      const isBusy = errorCode(error) === 'EPERM' || errorCode(error) === 'EBUSY'
      if (!isBusy || performance.now() >= deadline) throw error
      await sleep(BUSY_RETRY_MS)
    }
  }
}

/** Turns a system error into a Failure. Anything else is returned as it is. */
export function explainDiskError(error: unknown): unknown {
  if (!(error instanceof Error) || !('syscall' in error)) return error
  const options = { cause: error }
  if (errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT') {
    return new Failure('disk-full', 'The disk is full. Free some space, then try again.', options)
  }
  return new Failure(
    'write-failed',
    `Could not write (${errorMessage(error)}). Check the file, its owner and its folder, then try again.`,
    options,
  )
}
