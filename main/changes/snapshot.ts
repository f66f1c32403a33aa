import { resolve } from 'node:path'
import { readTextFile } from '../platform/files.ts'
import type { Read } from './change.ts'

/** Remembers each file that a plan read, to tell later whether the plan still holds. */
export class Snapshot {
  readonly #texts = new Map<string, Promise<string | null>>()

  readonly read: Read = (path) => {
    const text = this.#texts.get(resolve(path)) ?? readTextFile(path)
    this.#texts.set(resolve(path), text)
    return text
  }

  async isCurrent(): Promise<boolean> {
    for (const [path, text] of this.#texts) {
      if ((await orUnreadable(text)) !== (await orUnreadable(readTextFile(path)))) return false
    }
    return true
  }
}

function orUnreadable(text: Promise<string | null>): Promise<string | null | undefined> {
  return text.catch(() => undefined)
}
