import { on } from 'node:events'
import { Worker } from 'node:worker_threads'
import { Failure } from '../platform/failure.ts'
import type { WorkerMessage } from './audit-worker.ts'
import workerPath from './audit-worker.ts?modulePath'
import type { AuditRequest, AuditResult, Progress } from './audit.ts'

/** As `auditProject`, on a thread of its own. */
export async function auditInWorker(
  request: AuditRequest,
  onProgress: Progress,
  signal: AbortSignal,
): Promise<AuditResult> {
  signal.throwIfAborted()
  const worker = new Worker(workerPath, { workerData: request })
  try {
    const messages = on(worker, 'message', { signal, close: ['exit'] })
    for await (const [message] of messages as AsyncIterable<[WorkerMessage]>) {
      if (message.kind === 'result') return message.result
      if (message.kind === 'failure') throw new Failure(message.code, message.message)
      onProgress(message.done, message.total)
    }
    throw new Error('The audit ended without a result')
  } catch (error) {
    signal.throwIfAborted()
    throw error
  } finally {
    void worker.terminate()
  }
}
