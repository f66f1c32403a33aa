/** How long work shares the event loop with the proxy and the window. */

/** So many calls to the file system take a few milliseconds. */
const BATCH_SIZE = 100
const SLICE_MS = 4

let lastTurn = Promise.resolve()
let sliceStart: number | undefined

/** Waits for a turn of the event loop that no other long job has, so that their steps do not add up. */
export function ownTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(afterSockets).then(() => void beginSlice()))
}

function afterSockets(): Promise<void> {
  // Two, since one that is set while a socket or file is answered comes before any other is read.
  // Not those of timers/promises: Electron wakes its event loop only for these.
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)))
}

/** Work that yields wherever it can be paused. */
export type Steps<Result> = Generator<undefined, Result, undefined>

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** Pauses only once this turn's slice of time is used up, by any job, so short work never waits. */
export async function inTurns<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    if (isSliceUsedUp()) await ownTurn()
    const step = steps.next()
    if (step.done) return step.value
  }
}

function isSliceUsedUp(): boolean {
  return Math.abs(Date.now() - (sliceStart ?? beginSlice())) >= SLICE_MS
}

function beginSlice(): number {
  setImmediate(() => (sliceStart = undefined))
  return (sliceStart = Date.now())
}

/** Like `Promise.all` over a `map`, but thousands of items do not hold up the event loop. */
export async function mapInBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  while (results.length < items.length) {
    if (results.length > 0) await ownTurn()
    const batch = items.slice(results.length, results.length + BATCH_SIZE)
    results.push(...(await Promise.all(batch.map(async (item) => work(item)))))
  }
  return results
}

/** Synchronous file calls cost a fraction of promised ones, so many are made in short slices. */
export function inSlices<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  function* steps(): Steps<void> {
    for (const item of items) yield void work(item)
  }
  return inTurns(steps())
}
