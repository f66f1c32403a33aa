import type { SessionList, SessionSummary } from '../../main/api/types.ts'
import { formatCount, formatDay } from '../shared/format.ts'

export interface Row {
  readonly index: number
  readonly day: { readonly title: string; readonly aside: string }
  /** Absent until its page is read. */
  readonly session: SessionSummary | undefined
}

/** The days' counts place every row, so the list has its full length before any page is read. */
export function listRows(
  days: SessionList['days'],
  pages: readonly { readonly offset: number; readonly list: SessionList }[],
): Row[] {
  // By id first: a session that moved between two pages' reads must not be listed twice.
  const places = new Map(
    pages.flatMap(({ offset, list }) =>
      list.sessions.map((session, step) => [session.id, [offset + step, session] as const]),
    ),
  )
  const sessions = new Map(places.values())
  const rows: Row[] = []
  for (const { day: date, sessions: count } of days.toReversed()) {
    const day = { title: formatDay(date), aside: formatCount(count, 'session') }
    const end = rows.length + count
    for (let index = rows.length; index < end; index++)
      rows.push({ index, day, session: sessions.get(index) })
  }
  return rows
}
