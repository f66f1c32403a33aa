import type { SessionList } from '../../main/api/types.ts'

// Making a format takes a hundred times as long as using one, and each day in the list needs it.
const DAY_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' })

export function formatDay(day: string): string {
  return DAY_FORMAT.format(new Date(day))
}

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
