import { serveJob } from '../../platform/worker.ts'
import { scan, type Root } from './scan.ts'

const SKILLS_PER_REPORT = 256

void serveJob((roots: Root[], onProgress) => {
  let reported = 0
  return scan(roots, (done, total) => {
    if (done - reported < SKILLS_PER_REPORT) return
    reported = done
    onProgress(done, total)
  })
})
