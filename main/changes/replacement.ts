import { lstatSync, renameSync } from 'node:fs'
import { rmdir, symlink, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { Failure } from '../platform/failure.ts'
import { removeFileSync } from '../platform/remove.ts'
import type { Step } from './change.ts'
import { createSynced, makeFolder, removeFile, syncFolder, whenFree } from './disk.ts'
import { linkIn, readFor } from './link.ts'
import { fileAt, targetOf } from './target.ts'

/** One file's atomic replacement, in two parts so that all files are staged before any changes. */
export class Replacement {
  readonly #step: Step
  readonly #target: string
  readonly #staged: string
  readonly #reserve: string

  /** The temporary names follow from `token`, so recovery finds those of a killed process. */
  static prepare(steps: readonly Step[], token: string): Replacement[] {
    return steps.map(
      (step, index) => new Replacement(step, targetOf(step), `.codex-layers-${token}-${index}`),
    )
  }

  private constructor(step: Step, target: string, name: string) {
    this.#step = step
    this.#target = target
    this.#staged = join(dirname(target), `${name}.new`)
    this.#reserve = join(dirname(target), `${name}.reserve`)
  }

  async stage(): Promise<void> {
    const { before, after } = this.#step
    await this.#stageText(after)
    // Holds the room that going back needs, should the disk fill up before the change is recorded.
    if (before) await writeFile(this.#reserve, before, { flag: 'wx', mode: 0o600 })
  }

  apply(): Promise<void> {
    return this.#swap(this.#step.before, this.#step.after)
  }

  /** Puts the old text back if the new one is in place. Any other text is someone else's. */
  async revert(): Promise<void> {
    const { before, after } = this.#step
    await this.#removeTemporaries()
    if (before === after || (await readFor(this.#step, this.#target)) !== after) return
    await this.#stageText(before)
    await this.#swap(after, before)
  }

  async cleanUp(): Promise<void> {
    await this.#removeTemporaries()
    const { ownFolder } = this.#step
    if (ownFolder === undefined) return
    for (let path = dirname(this.#target); path.startsWith(ownFolder); path = dirname(path)) {
      // rmdir refuses a folder that holds anything, and then it should stay.
      await rmdir(path).catch(() => {})
    }
  }

  async #stageText(text: string | null): Promise<void> {
    if (text === null) return
    const link = linkIn(this.#step, text)
    if (link !== null) return symlink(link, this.#staged, 'file')
    const { mode } = this.#step
    const existing = fileAt(this.#target)
    if (!existing) await makeFolder(dirname(this.#target), mode === 0o600 ? 0o700 : undefined)
    await createSynced(this.#staged, text, {
      mode: existing ? existing.mode & 0o7777 : mode,
      owner: existing,
    })
  }

  async #swap(from: string | null, to: string | null): Promise<void> {
    await whenFree(() => this.#swapOnce(from, to))
    await syncFolder(dirname(this.#target))
  }

  async #swapOnce(from: string | null, to: string | null): Promise<void> {
    // Editors and Codex ignore the lock, so look once more. From the last look to the rename, the
    // calls are synchronous: each turn of the event loop between them could lose someone's save.
    const seen = stampOf(this.#target)
    if ((await readFor(this.#step, this.#target)) !== from || stampOf(this.#target) !== seen) {
      throw new Failure(
        'overtaken',
        `Another program keeps changing ${this.#step.path}. Try again when it has finished.`,
      )
    }
    if (to === null) removeFileSync(this.#target)
    else renameSync(this.#staged, this.#target)
  }

  async #removeTemporaries(): Promise<void> {
    await Promise.all([removeFile(this.#staged), removeFile(this.#reserve)])
  }
}

function stampOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`
}
