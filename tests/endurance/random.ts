import { createHash } from 'node:crypto'

/** The same seed gives the same choices. */
export function seededRandom(seed) {
  let drawn = 0
  const bytes = (outputLength) =>
    createHash('shake128', { outputLength }).update(`${seed} ${drawn++}`).digest()
  const below = (limit) => bytes(4).readUInt32BE() % limit
  return {
    bytes,
    below,
    oneIn: (count) => below(count) === 0,
    pick: (items) => items[below(items.length)],
    /** In their own order. */
    some(items, count) {
      const kept = [...items]
      while (kept.length > count) kept.splice(below(kept.length), 1)
      return kept
    },
    word: () => bytes(5).toString('hex'),
    /** For work that runs side by side, and so draws in no fixed order. */
    branch: (name) => seededRandom(`${seed} ${name}`),
  }
}
