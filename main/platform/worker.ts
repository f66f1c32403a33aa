/** One job on a thread of its own, so that it stalls neither the window nor the proxy. */
import { on } from 'node:events'
import { parentPort, Worker, workerData, type ResourceLimits } from 'node:worker_threads'
import { Failure } from './failure.ts'

/** `total` is null while it is not known. */
export type Progress = (done: number, total: number | null) => void

type Message<Result> =
  | { readonly kind: 'progress'; readonly done: number; readonly total: number | null }
  | { readonly kind: 'result'; readonly result: Result }
  | { readonly kind: 'failure'; readonly code: string; readonly message: string }

/** Runs the module at `path`, which calls `serveJob`. */
export async function runJob<Result>(
  path: string,
  request: unknown,
  onProgress: Progress,
  signal: AbortSignal,
  resourceLimits?: ResourceLimits,
): Promise<Result> {
  signal.throwIfAborted()
  const worker = new Worker(path, { workerData: request, resourceLimits })
  try {
    const messages = on(worker, 'message', { signal, close: ['exit'] })
    for await (const [message] of messages as AsyncIterable<[Message<Result>]>) {
      if (message.kind === 'result') return message.result
      if (message.kind === 'failure') throw new Failure(message.code, message.message)
      onProgress(message.done, message.total)
    }
    throw new Error(`${path} ended without a result`)
  } catch (error) {
    signal.throwIfAborted()
    throw error
  } finally {
    void worker.terminate()
  }
}

export async function serveJob(
  work: (request: never, onProgress: Progress) => unknown,
): Promise<void> {
  const send = (message: Message<unknown>): void => parentPort?.postMessage(message)
  try {
    const result = await work(workerData as never, (done, total) =>
      send({ kind: 'progress', done, total }),
    )
    send({ kind: 'result', result })
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    send({ kind: 'failure', code: error.code, message: error.message })
  }
}
