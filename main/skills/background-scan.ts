import { Worker } from 'node:worker_threads'
import { cancelled } from '../platform/shared-work.ts'
import type { Progress, Root, Scan } from './scan.ts'
import workerPath from './scan-worker.ts?modulePath'

/** Scans in a worker, so that thousands of skills stall neither the window nor the proxy. */
export async function scanInBackground(
  roots: readonly Root[],
  onProgress: Progress,
  signal: AbortSignal,
): Promise<Scan> {
  if (signal.aborted) throw cancelled()
  const { promise, resolve, reject } = Promise.withResolvers<Scan>()
  const stop = (): void => reject(cancelled())
  const worker = new Worker(workerPath, { workerData: roots })
  worker.on('error', reject).on('message', (message: Scan | { done: number; total: number }) => {
    if ('skills' in message) resolve(message)
    else onProgress(message.done, message.total)
  })
  signal.addEventListener('abort', stop)
  try {
    return await promise
  } finally {
    signal.removeEventListener('abort', stop)
    void worker.terminate()
  }
}
