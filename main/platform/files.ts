import { isUtf8 } from 'node:buffer'
import { constants, fstatSync, realpathSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { errorCode, errorMessage, Failure } from './failure.ts'
import { sha256 } from './hash.ts'

export const MAX_TEXT_BYTES = 16 * 1024 * 1024

/** The file's exact text, BOM included. Null means absent and nothing else. */
export async function readTextFile(
  path: string,
  maxBytes = MAX_TEXT_BYTES,
): Promise<string | null> {
  const bytes = await readRegularFile(path, maxBytes).catch((error: unknown) => {
    if (error instanceof Failure) throw error
    if (isAbsent(error)) return null
    throw new Failure(
      'unreadable',
      `Cannot read ${path} (${errorMessage(error)}). Check the file and its permissions.`,
      { cause: error },
    )
  })
  if (bytes === null) return null
  if (!isUtf8(bytes)) {
    throw new Failure(
      'not-utf8',
      `${path} is not UTF-8 text; UTF-16, which some Windows tools write, is the usual cause. Save it again as UTF-8.`,
    )
  }
  return bytes.toString()
}

/** Identifies a file's content, so that a change can insist on the file as it was shown. */
export function revisionOf(text: string | null): string {
  return text === null ? 'absent' : sha256(text)
}

/** The path with its links resolved, or as it is when that cannot be done. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return path
  }
}

/** Whether a system error says that there is nothing at the path. */
export function isAbsent(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR'
}

export function assertWithinSize(path: string, bytes: number, maxBytes = MAX_TEXT_BYTES): void {
  if (bytes <= maxBytes) return
  throw new Failure(
    'too-large',
    `${path} is too large: ${bytes} bytes, and the limit is ${maxBytes}. Shorten it.`,
  )
}

async function readRegularFile(path: string, maxBytes: number): Promise<Buffer> {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const stats = fstatSync(file.fd)
    if (!stats.isFile()) {
      const found = stats.isDirectory() ? 'a folder' : 'a device or a pipe'
      throw new Failure('not-a-file', `${path} is ${found}, not a regular file. Move it away.`)
    }
    assertWithinSize(path, stats.size, maxBytes)
    // Not `fs.readFile` on the descriptor, which drops a read's error and gives what it had by then.
    return await file.readFile()
  } finally {
    await file.close()
  }
}
