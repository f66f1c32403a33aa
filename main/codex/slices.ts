import { ownTurn } from '../platform/turns.ts'

const SLICE_MS = 4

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
