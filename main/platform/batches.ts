import { setImmediate } from 'node:timers/promises'

/** So many calls to the file system take a few milliseconds. */
const BATCH_SIZE = 100

/** Like `Promise.all` over a `map`, but thousands of items do not hold up the event loop. */
export async function mapInBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  while (results.length < items.length) {
    if (results.length > 0) await setImmediate()
    const batch = items.slice(results.length, results.length + BATCH_SIZE)
    results.push(...(await Promise.all(batch.map(async (item) => work(item)))))
  }
  return results
}
