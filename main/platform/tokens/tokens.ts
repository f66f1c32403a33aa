import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Cache, Shelf } from '../storage/cache.ts'
import { sha256 } from '../hash.ts'
import workerPath from './token-worker.ts?modulePath'

const REMEMBERED_COUNTS = 20_000

interface Job {
  resolve(counts: number[]): void
  reject(error: unknown): void
}

interface Running {
  readonly worker: Worker
  readonly started: Promise<unknown>
  readonly jobs: Job[]
}

/** Counts o200k_base tokens. The tokenizer is slow to load, so it lives in a worker, on demand. */
export class TokenCounter {
  readonly #counts: Shelf<number>
  #running: Running | undefined

  constructor(cache: Cache) {
    this.#counts = cache.shelf('o200k', REMEMBERED_COUNTS)
  }

  /** Returns a look-up for exactly these texts. */
  async count(texts: readonly string[]): Promise<(text: string) => number> {
    const counts = new Map(texts.map((text) => [text, this.#counts.get(sha256(text))]))
    const unknown = [...counts.keys()].filter((text) => counts.get(text) === undefined)
    if (unknown.length > 0) {
      const found = await this.countOnce(unknown)
      unknown.forEach((text, index) => counts.set(text, found[index]))
      this.#counts.put(unknown.map((text, index) => [sha256(text), found[index] ?? 0]))
    }
    return (text) => {
      const count = counts.get(text)
      if (count === undefined)
        throw new Error('Asked for the tokens of a text that was not counted')
      return count
    }
  }

  /** For text that will not be seen again: nothing is remembered. */
  countOnce(texts: readonly string[]): Promise<number[]> {
    const { worker, jobs } = this.#start()
    worker.ref()
    worker.postMessage(texts)
    return new Promise((resolve, reject) => jobs.push({ resolve, reject }))
  }

  warmUp(): void {
    this.#start()
  }

  /** Gives the tokenizer's memory back, unless it is at work. */
  async rest(): Promise<void> {
    if (this.#running?.jobs.length !== 0) return
    const { worker, started } = this.#running
    this.#running = undefined
    // Electron prints an error when a worker is stopped while it is still starting.
    worker.ref()
    await started
    void worker.terminate()
    worker.unref()
  }

  #start(): Running {
    if (this.#running) return this.#running
    const worker = new Worker(workerPath)
    const jobs: Job[] = []
    worker.on('message', (counts: number[]) => {
      jobs.shift()?.resolve(counts)
      if (jobs.length === 0) worker.unref()
    })
    worker.on('error', (error) => {
      if (this.#running?.worker === worker) this.#running = undefined
      for (const job of jobs.splice(0)) job.reject(error)
    })
    const started = once(worker, 'online').catch(() => undefined)
    worker.unref()
    return (this.#running = { worker, started, jobs })
  }
}
