import { serveJob } from '../platform/worker.ts'
import { auditProject } from './audit.ts'

await serveJob(auditProject)
