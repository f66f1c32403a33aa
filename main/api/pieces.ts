/** Sending or parsing a reply of megabytes in one go would hold up both main and the page. */
import { Failure } from '../platform/failure.ts'
import type { Piece, Reply } from './protocol.ts'

const ITEMS_A_PIECE = 1000
const CHARACTERS_A_PIECE = 1_000_000

type Long = string | readonly unknown[]

/** The parts of one connection's replies that its page has yet to fetch. */
export class Pieces {
  readonly #waiting = new Map<number, Piece>()
  #lastId = 0

  /** Cuts each long list or text among the fields of `value`, and keeps all but its first part. */
  replyWith(value: unknown): Reply {
    if (typeof value !== 'object' || value === null || Array.isArray(value))
      return { ok: true, value }
    const starts: Record<string, Long> = {}
    const rest: number[] = []
    for (const [field, whole] of Object.entries(value)) {
      const [start, ...later] = partsOf(whole)
      if (start) starts[field] = start
      for (const part of later) {
        this.#waiting.set(++this.#lastId, { field, part })
        rest.push(this.#lastId)
      }
    }
    return rest.length > 0
      ? { ok: true, value: { ...value, ...starts }, rest }
      : { ok: true, value }
  }

  /** Each is given once. */
  take(id: number): Piece {
    const piece = this.#waiting.get(id)
    if (!piece) throw new Failure('bad-input', 'No part of a reply is waiting under this number.')
    this.#waiting.delete(id)
    return piece
  }
}

function partsOf(whole: unknown): Long[] {
  if (typeof whole !== 'string' && !Array.isArray(whole)) return []
  const size = typeof whole === 'string' ? CHARACTERS_A_PIECE : ITEMS_A_PIECE
  const count = Math.ceil(whole.length / size)
  return Array.from({ length: count }, (_part, at) => whole.slice(at * size, (at + 1) * size))
}
