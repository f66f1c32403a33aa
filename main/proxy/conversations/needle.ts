const WORD_BYTES = 4
const HASH_BITS = 14

const hashOf = (word: number): number => Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS)

/**
 * Searches for a long, rare string several times faster than `indexOf`, whose steps each wait for
 * the one before. It samples four bytes at a stride so short that no occurrence fits in between.
 */
export class Needle {
  readonly #bytes: Buffer
  readonly #isPart = new Uint8Array(2 ** HASH_BITS)

  constructor(bytes: Buffer) {
    this.#bytes = bytes
    for (let at = 0; at <= bytes.length - WORD_BYTES; at++)
      this.#isPart[hashOf(bytes.readInt32LE(at))] = 1
  }

  indexIn(haystack: Buffer, from: number): number {
    const [bytes, isPart] = [this.#bytes, this.#isPart]
    const reach = bytes.length - WORD_BYTES
    const words = new DataView(haystack.buffer, haystack.byteOffset, haystack.length)
    for (let at = from + reach, last = haystack.length - WORD_BYTES; at <= last; at += reach + 1) {
      if (isPart[hashOf(words.getInt32(at, true))] === 0) continue
      for (let start = at - reach; start <= at; start++) {
        let same = 0
        while (same < bytes.length && haystack[start + same] === bytes[same]) same++
        if (same === bytes.length) return start
      }
    }
    return -1
  }
}
