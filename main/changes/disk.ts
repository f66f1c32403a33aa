import { mkdir, open, unlink } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, errorMessage, Failure } from '../platform/failure.ts'
import { unlessAbsent } from './target.ts'

const BUSY_PATIENCE_MS = process.platform === 'win32' ? 3000 : 0
const BUSY_RETRY_MS = 25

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
  const file = await open(path, 'wx', mode === undefined ? 0o666 : 0o600)
  try {
    const made = await file.stat()
    if (owner && (owner.uid !== made.uid || owner.gid !== made.gid)) {
      await file.chown(owner.uid, owner.gid)
    }
    if (mode !== undefined && mode !== (made.mode & 0o7777)) await file.chmod(mode)
    await file.writeFile(text)
    await file.sync()
  } finally {
    await file.close()
  }
}

export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = await open(path, 'r')
  try {
    await folder.sync()
  } catch (error) {
    // Some network and shared-folder file systems cannot flush a folder.
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error
  } finally {
    await folder.close()
  }
}

export async function makeFolder(path: string, mode?: number): Promise<void> {
  const outermost = await mkdir(path, { recursive: true, mode })
  if (outermost !== undefined) await syncFolder(dirname(outermost))
}

export async function removeFile(path: string): Promise<void> {
  await whenFree(() => unlessAbsent(unlink(path)))
}

/**
 * Windows refuses to replace a file while anyone has it open, as a virus scanner, Codex or our own
 * watch does for a moment.
 */
export async function whenFree<Value>(
  attempt: () => Promise<Value>,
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
