/** Opens sessions on another thread, and remembers the outlines of the last few. */
import { stat } from 'node:fs/promises'
import { SharedWork } from '../../platform/shared-work.ts'
import { runJob } from '../../platform/worker.ts'
import type { Difference, Side } from './compare.ts'
import type { SessionFile } from '../files.ts'
import { readItemText, type ItemText } from './item-text.ts'
import type { Outlined } from './outline-reader.ts'
import type { Outline } from './outline.ts'
import type { ReaderJob } from './reader-worker.ts'
import workerPath from './reader-worker.ts?modulePath'

const REMEMBERED_OUTLINES = 4
/** Parsed in a few milliseconds. */
const QUICK_LINE_BYTES = 1024 * 1024

export class SessionReader {
  readonly #codexHome: string
  readonly #work = new SharedWork<Outlined>()
  readonly #outlines = new Map<string, Outlined & Pick<SessionFile, 'size' | 'modifiedAt'>>()

  constructor(codexHome: string) {
    this.#codexHome = codexHome
  }

  async outline(path: string, signal: AbortSignal): Promise<Outline> {
    // If the file cannot be looked at, reading it reports the cause.
    const stats = await stat(path).catch(() => null)
    const [size, modifiedAt] = [stats?.size ?? 0, stats?.mtimeMs ?? 0]
    const known = this.#outlines.get(path)
    const earlier = known && size > known.size ? known.progress : undefined
    const job = { kind: 'outline', path, codexHome: this.#codexHome, earlier } as const
    const { outline, progress } =
      known?.size === size && known.modifiedAt === modifiedAt
        ? known
        : await this.#work.join(`${size} ${modifiedAt} ${path}`, signal, (shared) =>
            run(job, shared),
          )
    this.#outlines.delete(path)
    this.#outlines.set(path, { size, modifiedAt, outline, progress })
    for (const old of [...this.#outlines.keys()].slice(0, -REMEMBERED_OUTLINES))
      this.#outlines.delete(old)
    return outline
  }

  /** The outline that was shown, even if the session has grown since. */
  async lastOutline(path: string, signal: AbortSignal): Promise<Outline> {
    return this.#outlines.get(path)?.outline ?? this.outline(path, signal)
  }

  async text(path: string, ref: string, signal: AbortSignal): Promise<ItemText> {
    const codexHome = this.#codexHome
    // Starting a worker takes far longer than reading an ordinary line.
    return readItemText(path, codexHome, ref, QUICK_LINE_BYTES).catch(() =>
      run({ kind: 'text', path, codexHome, ref }, signal),
    )
  }

  compare(before: Side, after: Side, signal: AbortSignal): Promise<Difference[]> {
    return run({ kind: 'compare', before, after }, signal)
  }
}

function run<Result>(job: ReaderJob, signal: AbortSignal): Promise<Result> {
  return runJob(workerPath, job, () => undefined, signal)
}
