import type { SessionList, SessionSummary } from '../../main/api/types.ts'
import { formatCount } from '../shared/format.ts'
import { formatDay } from './days.ts'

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
  return days
    .toReversed()
    .flatMap(({ day, sessions: count }) =>
      Array<Row['day']>(count).fill({
        title: formatDay(day),
        aside: formatCount(count, 'session'),
      }),
    )
    .map((day, index) => ({ index, day, session: sessions.get(index) }))
}
