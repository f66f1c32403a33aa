import { serveJob } from '../platform/worker.ts'
import { auditProject } from './audit.ts'

void serveJob(auditProject)
