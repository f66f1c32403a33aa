/** A session's items without their text, packed so that a million cross between threads at once. */
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { SessionItem } from '../types.ts'

export type ItemRow = Omit<SessionItem, 'name'>

export interface ItemTable {
  readonly pages: readonly Uint8Array[]
  /** Where each turn's rows start, from turn 0, and then where the last turn's end. */
  readonly turnStarts: readonly number[]
}

const PAGE_ROWS = 1000

/** A table that is still being filled. */
export interface OpenTable {
  readonly pages: Uint8Array[]
  readonly turnStarts: number[]
  /** Those that do not fill a page yet. */
  readonly rows: ItemRow[]
}

export function newTable(): OpenTable {
  return { pages: [], turnStarts: [0], rows: [] }
}

export function addRow(
  table: OpenTable,
  { ref, turn, kind, label, class: source, bytes }: ItemRow,
): void {
  const { pages, turnStarts, rows } = table
  while (turnStarts.length <= turn) turnStarts.push(countOf(table))
  rows.push({ ref, turn, kind, label, class: source, bytes })
  if (rows.length === PAGE_ROWS) pages.push(pack(rows.splice(0)))
}

export function closeTable(table: OpenTable): ItemTable {
  return {
    pages: [...table.pages, pack(table.rows)],
    turnStarts: [...table.turnStarts, countOf(table)],
  }
}

function countOf({ pages, rows }: OpenTable): number {
  return pages.length * PAGE_ROWS + rows.length
}

function pack(rows: readonly ItemRow[]): Uint8Array {
  // A copy, as the buffer that zlib gives is a view of a larger one.
  return new Uint8Array(deflateRawSync(JSON.stringify(rows), { level: 1 }))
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
