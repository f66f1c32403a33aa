const BLOCK_LENGTH = 4096
const MAX_BLOCK_LENGTH = 32_768

export interface Span {
  readonly start: number
  readonly end: number
}

/** A run of text that is either plain or a hit, or the part of one that lies in its block. */
interface Run extends Span {
  readonly hit: Span | null
}

export function findHits(text: string, query: string): Span[] {
  if (query === '') return []
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu')
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
    start: index,
    end: index + match.length,
  }))
}

/** Cuts text at line ends into blocks that the browser can lay out, or skip, one at a time. */
export function splitBlocks(text: string, longest = MAX_BLOCK_LENGTH): Span[] {
  const blocks: Span[] = []
  for (let start = 0; start < text.length;) {
    const limit = Math.min(start + longest, text.length)
    const lineEnd = text.slice(start, limit).indexOf('\n', BLOCK_LENGTH)
    const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff
    const end = lineEnd >= 0 ? start + lineEnd + 1 : limit + Number(splitsPair)
    blocks.push({ start, end })
    start = end
  }
  return blocks
}

export function markBlock(block: Span, hits: readonly Span[]): Run[] {
  const runs: Run[] = []
  let start = block.start
  for (const hit of hits) {
    if (hit.end <= block.start) continue
    if (hit.start >= block.end) break
    if (hit.start > start) runs.push({ start, end: hit.start, hit: null })
    const end = Math.min(hit.end, block.end)
    runs.push({ start: Math.max(hit.start, start), end, hit })
    start = end
  }
  if (start < block.end) runs.push({ start, end: block.end, hit: null })
  return runs
}
