import { serveJob } from '../platform/worker.ts'
import { diffFile } from './diff.ts'

void serveJob(diffFile)
