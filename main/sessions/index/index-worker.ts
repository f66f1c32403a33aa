import { serveJob } from '../../platform/worker.ts'
import { indexSessions } from './indexer.ts'

void serveJob(indexSessions)
