import type { SessionList } from '../../main/api/types.ts'
import { formatDay } from '../shared/format.ts'

/** The `count` calendar days that end with the newest session's, quiet ones included. */
export function lastDays(days: SessionList['days'], count: number) {
  const newest = days.at(-1)
  if (!newest) return []
  const byDay = new Map(days.map((figures) => [figures.day, figures]))
  return Array.from({ length: count }, (_, index) => {
    // In UTC, where every day is as long as the next.
    const date = new Date(newest.day)
    date.setUTCDate(date.getUTCDate() + index + 1 - count)
    const day = date.toISOString().slice(0, 'YYYY-MM-DD'.length)
    const { inputTokens = 0, cachedTokens = 0 } = byDay.get(day) ?? {}
    return { name: formatDay(day), inputTokens, cachedTokens }
  })
}
