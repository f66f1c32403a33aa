/** An index of the added language, past which any amount of other text can be streamed. */
import { plainWords, type Span } from '../language/language.ts'
import { denseWeight, eachWord, mix } from '../language/words.ts'

/** In words that carry meaning; a small word counts half, and an identifier not at all. */
const MIN_WEIGHT = 6
/** A whole sentence is less likely to be shared by chance. */
const MIN_SENTENCE_WEIGHT = 4.5
/** How far a copy may go between two shared runs of three words. */
const MAX_STEP = 7
/** Of a run of three words that is all over the change, so that no source takes quadratic time. */
const MAX_PLACES = 24
const FILTER_MASK = (1 << 22) - 1

const SMALL_WORDS = new Set(
  'and are but can for from has have its not that then this was when will with you your'.split(' '),
)

/** Indexed words, by position, that a stretch of a source shares. */
export interface Overlap {
  readonly first: number
  readonly last: number
  readonly source: Span
  /** Too short to accuse by, and only part of the source's sentence. It can still be evidence. */
  readonly isSlight: boolean
}

export class WordIndex {
  readonly #froms: number[] = []
  readonly #tos: number[] = []
  /** Running totals. */
  readonly #weights: number[] = [0]
  readonly #owners: number[] = []
  readonly #texts: readonly string[]
  readonly #places = new Map<number, number[]>()
  readonly #filter = new Uint8Array(FILTER_MASK + 1)
  // By position, the best chain of shared words that ends there.
  readonly #seenAt: Float64Array
  readonly #chainWeight: Float32Array
  readonly #chainFirst: Int32Array
  readonly #chainFrom: Int32Array
  #clock = MAX_STEP

  constructor(texts: readonly string[]) {
    this.#texts = texts
    for (const [owner, text] of texts.entries()) this.#add(text, owner)
    this.#seenAt = new Float64Array(this.size)
    this.#chainWeight = new Float32Array(this.size)
    this.#chainFirst = new Int32Array(this.size)
    this.#chainFrom = new Int32Array(this.size)
  }

  get size(): number {
    return this.#owners.length
  }

  /** Which of the indexed texts a word is in. */
  ownerOf(position: number): number {
    return this.#owners[position]!
  }

  spanOf(first: number, last: number): Span {
    return { from: this.#froms[first]!, to: this.#tos[last]! }
  }

  /** Whether these words are enough to be more than a coincidence. */
  isSubstantial(first: number, last: number): boolean {
    const weight = this.#weightOf(first, last)
    if (weight >= MIN_WEIGHT) return true
    const text = this.#texts[this.ownerOf(first)]!
    return weight >= MIN_SENTENCE_WEIGHT && isSentence(text, this.spanOf(first, last))
  }

  overlaps(source: string): Overlap[] {
    if (this.#places.size === 0) return []
    const found = new Map<number, Overlap>()
    this.#clock += MAX_STEP
    eachTriple(source, (key, from, to) => {
      this.#clock++
      if (!this.#filter[key & FILTER_MASK]) return
      for (const last of this.#places.get(key) ?? []) {
        const weight = this.#extend(last, from)
        if (weight < MIN_SENTENCE_WEIGHT) continue
        const first = this.#chainFirst[last]!
        if ((found.get(first)?.last ?? 0) >= last || !this.isSubstantial(first, last)) continue
        const span = { from: this.#chainFrom[last]!, to }
        const isSlight = weight < MIN_WEIGHT && !isSentence(source, span)
        found.set(first, { first, last, source: span, isSlight })
      }
    })
    return [...found.values()]
  }

  #extend(last: number, from: number): number {
    let weight = this.#weightOf(last - 2, last)
    let first = last - 2
    for (let end = last - 1; end >= last - MAX_STEP; end--) {
      if (this.#owners[end] !== this.#owners[last]) break
      const step = this.#clock - this.#seenAt[end]!
      if (step === 0 || step > MAX_STEP) continue
      const fresh = Math.min(3, step, last - end)
      const joined = this.#chainWeight[end]! + this.#weightOf(last - fresh + 1, last)
      if (joined < weight) continue
      weight = joined
      first = this.#chainFirst[end]!
      from = this.#chainFrom[end]!
    }
    this.#seenAt[last] = this.#clock
    this.#chainWeight[last] = weight
    this.#chainFirst[last] = first
    this.#chainFrom[last] = from
    return weight
  }

  #weightOf(first: number, last: number): number {
    return this.#weights[last + 1]! - this.#weights[first]!
  }

  #add(text: string, owner: number): void {
    const plain = plainWords(text)
    let last = this.size + 2
    eachWord(text, (_, from, to) => {
      this.#owners.push(owner)
      this.#froms.push(from)
      this.#tos.push(to)
      this.#weights.push(this.#weights.at(-1)! + weightOf(plain.slice(from, to)))
    })
    eachTriple(text, (key) => {
      const places = this.#places.get(key)
      if (!places) this.#places.set(key, [last])
      // Latest first, so that a chain is extended before its end is overwritten.
      else if (places.length < MAX_PLACES) places.unshift(last)
      this.#filter[key & FILTER_MASK] = 1
      last++
    })
  }
}

/** A heading is none: documents on one subject share theirs. */
function isSentence(text: string, { from, to }: Span): boolean {
  const before = text.slice(Math.max(0, from - 12), from)
  return (
    /(?:^|[\n.!?:。！？])[^\p{L}]*(?:(?:an?|the) )?$/iu.test(before) &&
    !/## +$/.test(before) &&
    /^[^\p{L}\p{N},]*?(?:[\n.!?。！？]|$)/u.test(text.slice(to, to + 6))
  )
}

function weightOf(word: string): number {
  if (!/^\p{L}/u.test(word)) return 0
  return denseWeight(word[0]!) ?? (word.length < 3 || SMALL_WORDS.has(word.toLowerCase()) ? 0.5 : 1)
}

function eachTriple(text: string, visit: (key: number, from: number, to: number) => void): void {
  let one = 0
  let two = 0
  let oneFrom = -1
  let twoFrom = -1
  eachWord(text, (three, from, to) => {
    if (oneFrom >= 0) visit(mix(mix(mix(1, one), two), three) >> 1, oneFrom, to)
    one = two
    oneFrom = twoFrom
    two = three
    twoFrom = from
  })
}
