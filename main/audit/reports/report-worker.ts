import { serveJob } from '../../platform/worker.ts'
import { writeReport } from './formats.ts'

void serveJob(writeReport)
