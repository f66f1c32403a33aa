import { parentPort, workerData } from 'node:worker_threads'
import { Failure } from '../platform/failure.ts'
import { auditProject, type AuditRequest, type AuditResult } from './audit.ts'

export type WorkerMessage =
  | { readonly kind: 'progress'; readonly done: number; readonly total: number | null }
  | { readonly kind: 'result'; readonly result: AuditResult }
  | { readonly kind: 'failure'; readonly code: string; readonly message: string }

const send = (message: WorkerMessage): void => parentPort?.postMessage(message)

try {
  const result = await auditProject(workerData as AuditRequest, (done, total) =>
    send({ kind: 'progress', done, total }),
  )
  send({ kind: 'result', result })
} catch (error) {
  if (!(error instanceof Failure)) throw error
  send({ kind: 'failure', code: error.code, message: error.message })
}
