import type { Review } from '../../main/api/types.ts'
import { SOURCE_CLASSES } from '../shared/source-classes.ts'

const COLORS = {
  L1: 'light-dark(#e0609f, #ea7db2)',
  L2: 'light-dark(#ec7357, #f0876e)',
  L2A: 'light-dark(#a06ee1, #b48aee)',
  L3: 'light-dark(#e9a820, #ecb748)',
  unknown: 'var(--track)',
  L1A: 'light-dark(#62b04a, #7cc466)',
  L0: 'light-dark(#3ea8e5, #5dbaf0)',
}

/** Added lines by where they came from. A line in two passages counts once, a finding first. */
export function countOrigins({ findings, approved, traced, addedLines }: Review) {
  const counted = new Set<string>()
  const amounts = new Map<string, number>()
  for (const { path, turn, line, endLine, class: origin } of [
    ...findings,
    ...approved,
    ...traced,
  ]) {
    const before = counted.size
    for (let at = line; at <= endLine; at++) counted.add(`${turn} ${at} ${path}`)
    amounts.set(origin, (amounts.get(origin) ?? 0) + counted.size - before)
  }
  return [
    ...(Object.keys(COLORS) as (keyof typeof COLORS)[]).map((origin) => ({
      title: `${origin === 'unknown' ? '' : origin} ${SOURCE_CLASSES[origin].name}`,
      amount: amounts.get(origin) ?? 0,
      color: COLORS[origin],
    })),
    { title: 'Other new text', amount: addedLines - counted.size, color: 'var(--line-strong)' },
  ].filter(({ amount }) => amount > 0)
}
