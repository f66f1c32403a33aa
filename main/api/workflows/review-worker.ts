import { serveJob } from '../../platform/worker.ts'
import { runReview, type ReviewJob } from './review-job.ts'

// It is stopped from outside.
void serveJob((job: ReviewJob) => runReview(job, new AbortController().signal))
