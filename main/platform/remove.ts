/**
 * In place of `fs.rmSync`, which is not safe on Windows. Under Electron it empties the folders that
 * junctions lead to, and in some versions of Node 24 it skips a path that is not ASCII.
 */
import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode } from './failure.ts'
import { isAbsent } from './files.ts'

const PASSES = 5

export function removeFileSync(path: string): void {
  try {
    unlinkSync(path)
  } catch (error) {
    if (!isAbsent(error)) throw error
  }
}

/** A link is removed, and never followed. */
export function removeTreeSync(path: string, passes = PASSES): void {
  try {
    if (!lstatSync(path).isDirectory()) return unlinkSync(path)
    for (const name of readdirSync(path)) removeTreeSync(join(path, name))
    rmdirSync(path)
  } catch (error) {
    // A process that is about to end may still be writing here.
    if (errorCode(error) === 'ENOTEMPTY' && passes > 1) removeTreeSync(path, passes - 1)
    else if (!isAbsent(error)) throw error
  }
}
