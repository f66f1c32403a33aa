/** Opens sessions on another thread, and remembers the outlines of the last few. */
import { stat } from 'node:fs/promises'
import { SharedWork } from '../platform/shared-work.ts'
import { runJob } from '../platform/worker.ts'
import type { Difference, Side } from './compare.ts'
import type { ItemText } from './item-text.ts'
import type { Outline } from './outline.ts'
import type { ReaderJob } from './reader-worker.ts'
import workerPath from './reader-worker.ts?modulePath'

const REMEMBERED_OUTLINES = 4

export class SessionReader {
  readonly #codexHome: string
  readonly #work = new SharedWork<Outline>()
  readonly #outlines = new Map<string, { readonly version: string; readonly outline: Outline }>()

  constructor(codexHome: string) {
    this.#codexHome = codexHome
  }

  async outline(path: string, signal: AbortSignal): Promise<Outline> {
    // If the file cannot be looked at, reading it reports the cause.
    const stats = await stat(path).catch(() => null)
    const version = `${stats?.size} ${stats?.mtimeMs} ${path}`
    const known = this.#outlines.get(path)
    const job = { kind: 'outline', path, codexHome: this.#codexHome } as const
    const outline =
      known?.version === version
        ? known.outline
        : await this.#work.join(version, signal, (shared) => run(job, shared))
    this.#outlines.delete(path)
    this.#outlines.set(path, { version, outline })
    for (const old of [...this.#outlines.keys()].slice(0, -REMEMBERED_OUTLINES))
      this.#outlines.delete(old)
    return outline
  }

  /** The outline that was shown, even if the session has grown since. */
  async lastOutline(path: string, signal: AbortSignal): Promise<Outline> {
    return this.#outlines.get(path)?.outline ?? this.outline(path, signal)
  }

  text(path: string, ref: string, signal: AbortSignal): Promise<ItemText> {
    return run({ kind: 'text', path, codexHome: this.#codexHome, ref }, signal)
  }

  compare(before: Side, after: Side, signal: AbortSignal): Promise<Difference[]> {
    return run({ kind: 'compare', before, after }, signal)
  }
}

function run<Result>(job: ReaderJob, signal: AbortSignal): Promise<Result> {
  return runJob(workerPath, job, () => undefined, signal)
}
