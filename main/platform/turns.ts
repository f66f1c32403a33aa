/** How long work shares the event loop with the proxy and the window. */

/** So many calls to the file system take a few milliseconds. */
const BATCH_SIZE = 100
const SLICE_MS = 4

let lastTurn = Promise.resolve()

/** Waits for a turn of the event loop that no other long job has, so that their steps do not add up. */
export function ownTurn(): Promise<void> {
  // Not the one of timers/promises: Electron wakes its event loop only for this one.
  return (lastTurn = lastTurn.then(() => new Promise((resolve) => setImmediate(resolve))))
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
export async function inSlices<Item>(
  items: Iterable<Item>,
  work: (item: Item) => void,
): Promise<void> {
  let sliceStart = Date.now()
  for (const item of items) {
    work(item)
    if (Math.abs(Date.now() - sliceStart) < SLICE_MS) continue
    await ownTurn()
    sliceStart = Date.now()
  }
}
