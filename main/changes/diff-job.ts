import { ownTurn } from '../platform/turns.ts'
import { runJob } from '../platform/worker.ts'
import type { FileChange, FileDiff } from './change.ts'
import diffWorker from './diff-worker.ts?modulePath'
import { diffFile } from './diff.ts'

/** A diff's time can grow with the square of this; here it is a few milliseconds. */
const QUICK_LINES = 400

/** As `diffFile`, but a large change is worked out on another thread. */
export async function diffWithoutStall(change: FileChange): Promise<FileDiff> {
  await ownTurn()
  if (linesInQuestion(change) <= QUICK_LINES) return diffFile(change)
  // A diff ends by itself within its time limit.
  return runJob(diffWorker, change, () => undefined, new AbortController().signal)
}

/** Those of both sides, from the first that differs to the last. */
function linesInQuestion({ before, after }: FileChange): number {
  const [was, is] = [(before ?? '').split('\n'), (after ?? '').split('\n')]
  const shorter = Math.min(was.length, is.length)
  let [above, below] = [0, 0]
  while (above < shorter && was[above] === is[above]) above++
  while (above + below < shorter && was.at(-1 - below) === is.at(-1 - below)) below++
  return was.length + is.length - 2 * (above + below)
}
