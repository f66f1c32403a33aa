/** How Codex shares a budget out among the lines of its catalog. */

export const MOST_TOKENS = 10_000

const BYTES_PER_TOKEN = 4
const WINDOW_PERCENT = 2

export interface Claim {
  /** The line's size with no description. */
  readonly bareBytes: number
  /** What joins a description to the line. */
  readonly jointBytes: number
  readonly description: string
}

export function limitOf(configured: number | null, windowTokens: number): number {
  if (configured !== null) return Math.min(configured, MOST_TOKENS)
  return Math.max(1, Math.floor((windowTokens * WINDOW_PERCENT) / 100))
}

export function tokensOf(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN)
}

export function lineCost(bytes: number): number {
  return tokensOf(bytes + 1)
}

/** For each line, the start of its description that is kept; null when it is left out. */
export function allot(claims: readonly Claim[], limit: number): (string | null)[] {
  let left = limit
  const kept = claims.map(({ bareBytes }) => {
    if (lineCost(bareBytes) > left) return null
    left -= lineCost(bareBytes)
    return ''
  })
  if (kept.includes(null)) return kept

  // One character each in turn. A line that cannot grow now never can, since `left` only falls.
  const lines = claims.map((claim) => ({ claim, end: 0, bytes: claim.bareBytes }))
  for (let growing = lines; growing.length > 0;) {
    growing = growing.filter((line) => {
      const [next] = line.claim.description.slice(line.end, line.end + 2)
      if (next === undefined) return false
      const joint = line.end === 0 ? line.claim.jointBytes : 0
      const bytes = line.bytes + joint + Buffer.byteLength(next)
      const added = lineCost(bytes) - lineCost(line.bytes)
      if (added > left) return false
      left -= added
      line.bytes = bytes
      line.end += next.length
      return true
    })
  }
  return lines.map(({ claim, end }) => claim.description.slice(0, end))
}
