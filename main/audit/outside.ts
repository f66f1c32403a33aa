import { join, sep } from 'node:path'
import { realPathOf } from '../platform/files.ts'

export function isWithin(root: string, path: string): boolean {
  return join(path, sep).startsWith(join(root, sep))
}

/**
 * Where a file really is, if that is not in the project. A repository can link to any file of the
 * user's, so the text of such a file is neither shown nor hashed.
 */
export function outsideTarget(path: string, root: string): string | null {
  const real = realPathOf(path)
  return isWithin(root, real) ? null : real
}
