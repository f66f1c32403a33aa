import { parentPort, workerData } from 'node:worker_threads'
import { scan, type Root } from './scan.ts'

const SKILLS_PER_REPORT = 256

let reported = 0
const found = await scan(workerData as Root[], (done, total) => {
  if (done - reported < SKILLS_PER_REPORT) return
  reported = done
  parentPort?.postMessage({ done, total })
})
parentPort?.postMessage(found)
