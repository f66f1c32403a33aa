/** How Codex shares a budget out among the lines of its catalog. */
import { characterCount } from '../skill-file/frontmatter.ts'

export const MOST_TOKENS = 10_000

const BYTES_PER_TOKEN = 4
const WINDOW_PERCENT = 2
const CHARACTERS_WITHOUT_WINDOW = 8000

/** A limit, and how Codex counts against it. */
export interface Budget {
  readonly limit: number
  sizeOf(text: string): number
  costOf(size: number): number
  /** A cost as it is reported. */
  inTokens(cost: number): number
}

export interface Claim {
  /** The line's size with no description. */
  readonly bareSize: number
  /** What joins a description to the line. */
  readonly jointSize: number
  readonly description: string
}

export function budgetOf(configured: number | null, windowTokens: number | null): Budget {
  const same = (cost: number): number => cost
  const inBytes = {
    sizeOf: (text: string) => Buffer.byteLength(text),
    costOf: tokensOf,
    inTokens: same,
  }
  if (configured !== null) return { ...inBytes, limit: Math.min(configured, MOST_TOKENS) }
  if (windowTokens !== null)
    return { ...inBytes, limit: Math.max(1, Math.floor((windowTokens * WINDOW_PERCENT) / 100)) }
  return {
    limit: CHARACTERS_WITHOUT_WINDOW,
    sizeOf: characterCount,
    costOf: same,
    inTokens: tokensOf,
  }
}

function tokensOf(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN)
}

export function lineCost(size: number, budget: Budget): number {
  return budget.costOf(size + 1)
}

/** For each line, the start of its description that is kept; null when it is left out. */
export function allot(
  claims: readonly Claim[],
  budget: Budget,
  overhead: number,
): (string | null)[] {
  let left = budget.limit - overhead
  const kept = claims.map(({ bareSize }) => {
    if (lineCost(bareSize, budget) > left) return null
    left -= lineCost(bareSize, budget)
    return ''
  })
  if (kept.includes(null)) return kept

  // One character each in turn. A line that cannot grow now never can, since `left` only falls.
  const lines = claims.map((claim) => ({ claim, end: 0, size: claim.bareSize }))
  for (let growing = lines; growing.length > 0;) {
    growing = growing.filter((line) => {
      const [next] = line.claim.description.slice(line.end, line.end + 2)
      if (next === undefined) return false
      const joint = line.end === 0 ? line.claim.jointSize : 0
      const size = line.size + joint + budget.sizeOf(next)
      const added = lineCost(size, budget) - lineCost(line.size, budget)
      if (added > left) return false
      left -= added
      line.size = size
      line.end += next.length
      return true
    })
  }
  return lines.map(({ claim, end }) => claim.description.slice(0, end))
}
