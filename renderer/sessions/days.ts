import type { SessionList } from '../../main/api/types.ts'

const startOf = (day: string) => new Date(`${day}T00:00`)

export function formatDay(day: string): string {
  return startOf(day).toLocaleDateString(undefined, { dateStyle: 'medium' })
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
