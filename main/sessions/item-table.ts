/** A session's items without their text, packed so that a million cross between threads at once. */
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { SessionItem } from './types.ts'

export type ItemRow = Omit<SessionItem, 'name'>

export interface ItemTable {
  readonly pages: readonly Uint8Array[]
  /** Where each turn's rows start, from turn 0, and then where the last turn's end. */
  readonly turnStarts: readonly number[]
}

const PAGE_ROWS = 1000

export class ItemPacker {
  readonly #pages: Uint8Array[] = []
  readonly #turnStarts = [0]
  #rows: ItemRow[] = []
  #count = 0

  add({ ref, turn, kind, label, class: source, bytes }: ItemRow): void {
    while (this.#turnStarts.length <= turn) this.#turnStarts.push(this.#count)
    this.#rows.push({ ref, turn, kind, label, class: source, bytes })
    if (++this.#count % PAGE_ROWS === 0) this.#pack()
  }

  finish(): ItemTable {
    this.#pack()
    return { pages: this.#pages, turnStarts: [...this.#turnStarts, this.#count] }
  }

  #pack(): void {
    // A copy, as the buffer that zlib gives is a view of a larger one.
    this.#pages.push(new Uint8Array(deflateRawSync(JSON.stringify(this.#rows), { level: 1 })))
    this.#rows = []
  }
}

export function rowsOf(table: ItemTable, turn: number, offset: number, limit: number): ItemRow[] {
  const [start, end] = table.turnStarts.slice(turn, turn + 2)
  if (start === undefined || end === undefined) return []
  const from = start + offset
  const until = Math.min(end, from + limit)
  if (from >= until) return []
  return table.pages
    .slice(Math.floor(from / PAGE_ROWS), Math.ceil(until / PAGE_ROWS))
    .flatMap((page) => JSON.parse(inflateRawSync(page).toString()) as ItemRow[])
    .slice(from % PAGE_ROWS, (from % PAGE_ROWS) + until - from)
}
