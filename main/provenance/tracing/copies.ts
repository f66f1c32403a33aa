/** Remembers, of all the text streamed past the added language, the little that decides a verdict. */
import { excerptOf, type Block } from './blocks.ts'
import { WordIndex } from './overlap.ts'
import { roleOf, type Role } from '../language/requests.ts'
import type { Source } from '../types.ts'

/**
 * `file`: the project's own text. `output`: what a tool gave, from wherever. `written`: the agent
 * putting text somewhere, after which its turning up again says nothing of its origin.
 */
type Kind = 'file' | 'output' | 'instructions' | 'user' | 'assistant' | 'reasoning' | 'written'

export interface Origin extends Omit<Source, 'excerpt'> {
  readonly kind: Kind
  /** It was there before the session wrote anything, whenever it is shown. */
  readonly stoodBefore?: boolean
}

export interface Copy {
  readonly first: number
  readonly last: number
  readonly kind: Kind
  readonly source: Source
  readonly role: Role
  readonly isSlight: boolean
}

const BITS: Readonly<Record<Kind, number>> = {
  file: 1,
  output: 2,
  instructions: 4,
  user: 8,
  assistant: 16,
  reasoning: 32,
  written: 64,
}
/** How many turns may repeat a word in chat before later ones are no longer kept. */
const MAX_REPEATS = 32

export class Copies {
  readonly index: WordIndex
  /** By position: the kinds of source that had the word. */
  readonly #kinds: Uint8Array
  readonly #repeats: Uint8Array
  /** Blocks that read the same are indexed once. */
  readonly #owners = new Map<string, number>()
  readonly #copies: Copy[][] = []

  constructor(blocks: readonly Block[]) {
    for (const { language } of blocks)
      if (!this.#owners.has(language)) this.#owners.set(language, this.#copies.push([]) - 1)
    this.index = new WordIndex([...this.#owners.keys()])
    this.#kinds = new Uint8Array(this.index.size)
    this.#repeats = new Uint8Array(this.index.size)
  }

  /** In the order they were seen. */
  of(block: Block): readonly Copy[] {
    return this.#copies[this.#owners.get(block.language)!]!
  }

  /** Whether the text shares anything with the change. */
  see(text: string, { kind, stoodBefore, ...source }: Origin): boolean {
    const overlaps = this.index.overlaps(text)
    const isChat = kind === 'user' || kind === 'assistant'
    const spentBy = (isChat ? 0 : BITS[kind]) | (kind === 'user' || stoodBefore ? 0 : BITS.written)
    const isNew = (at: number) =>
      !(this.#kinds[at]! & spentBy) && !(isChat && this.#repeats[at]! >= MAX_REPEATS)
    for (const overlap of overlaps) {
      if (overlap.isSlight && kind === 'instructions') continue
      const fresh = runsOf(overlap.first, overlap.last, isNew)
      if (fresh.length === 0) continue
      const excerpt = excerptOf(text, overlap.source)
      const role =
        isChat || kind === 'reasoning' ? roleOf(text, overlap.source, kind === 'user') : 'statement'
      for (const [first, last] of fresh) {
        const copy = {
          first,
          last,
          kind,
          role,
          isSlight: overlap.isSlight,
          source: { ...source, excerpt },
        }
        this.#copies[this.index.ownerOf(first)]!.push(copy)
        for (let at = first; at <= last; at++) {
          this.#kinds[at]! |= BITS[kind]
          if (isChat) this.#repeats[at]!++
        }
      }
    }
    return overlaps.length > 0
  }
}

/** The stretches from `first` to `last` in which every position passes. */
export function runsOf(
  first: number,
  last: number,
  passes: (at: number) => boolean,
): [first: number, last: number][] {
  const runs: [number, number][] = []
  for (let at = first; at <= last; at++) {
    if (!passes(at)) continue
    const run = runs.at(-1)
    if (run?.[1] === at - 1) run[1] = at
    else runs.push([at, at])
  }
  return runs
}
