import { Failure } from './failure.ts'

export function cancelled(): Failure {
  return new Failure('cancelled', 'A newer request took the place of this one.')
}

export function isCancelled(error: unknown): boolean {
  return error instanceof Failure && error.code === 'cancelled'
}

// The request that cancels another often wants the very same work, a moment later.
const HANDOVER_MS = 30

interface Run<Result> {
  readonly result: Promise<Result>
  readonly controller: AbortController
  waiting: number
}

/** Callers that want the same work share one run, which stops when the last of them leaves. */
export class SharedWork<Result> {
  readonly #runs = new Map<string, Run<Result>>()
  readonly #unfinished = new Set<Run<Result>>()

  async join(
    key: string,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (signal.aborted) throw cancelled()
    const run = this.#runs.get(key) ?? this.#start(key, work)
    run.waiting++
    const left = Promise.withResolvers<never>()
    const leave = (): void => {
      left.reject(cancelled())
      run.waiting--
      setTimeout(() => {
        if (run.waiting > 0) return
        if (this.#runs.get(key) === run) this.#runs.delete(key)
        run.controller.abort(cancelled())
      }, HANDOVER_MS).unref()
    }
    signal.addEventListener('abort', leave, { once: true })
    try {
      return await Promise.race([run.result, left.promise])
    } finally {
      signal.removeEventListener('abort', leave)
    }
  }

  /** Stops every run, and waits until each has cleaned up after itself. */
  async stop(): Promise<void> {
    const runs = [...this.#unfinished]
    for (const run of runs) run.controller.abort(cancelled())
    await Promise.allSettled(runs.map((run) => run.result))
  }

  #start(key: string, work: (signal: AbortSignal) => Promise<Result>): Run<Result> {
    const controller = new AbortController()
    const run = { result: work(controller.signal), controller, waiting: 0 }
    const forget = (): void => {
      this.#unfinished.delete(run)
      if (this.#runs.get(key) === run) this.#runs.delete(key)
    }
    run.result.then(forget, forget)
    this.#runs.set(key, run)
    this.#unfinished.add(run)
    return run
  }
}
