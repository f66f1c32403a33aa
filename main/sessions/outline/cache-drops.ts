/** Whether a request lost the cache, and what the file shows of the reason. */
import type { CacheDrop, TokenUse } from '../types.ts'

/** What happened between two requests. */
export interface Interval {
  readonly idleMs: number
  readonly isCompacted: boolean
  readonly isModelChanged: boolean
  /** Labels of the layers whose new text Codex added at the end. */
  readonly appended: readonly string[]
  /** Labels of the layers that changed with nothing added, and so changed in place. */
  readonly rewritten: readonly string[]
}

/** A drop before its layers have names. */
export interface Drop extends Interval {
  readonly lostTokens: number
}

// Caches work in blocks and leave a little out as a matter of course.
const LEAST_LOST_TOKENS = 1024
const LEAST_LOST_SHARE = 0.2
const MINUTE_MS = 60_000
const MAY_EXPIRE_MS = 10 * MINUTE_MS
const LIKELY_EXPIRED_MS = 60 * MINUTE_MS

export function dropBetween(before: TokenUse, now: TokenUse, interval: Interval): Drop | null {
  const reusable = Math.min(before.inputTokens, now.inputTokens)
  const lostTokens = reusable - now.cachedTokens
  const isDrop = lostTokens >= Math.max(LEAST_LOST_TOKENS, reusable * LEAST_LOST_SHARE)
  return isDrop ? { ...interval, lostTokens } : null
}

/** What is sure to break a prefix comes before what only came at the same time. */
export function explainDrop(drop: Drop, nameOf: (label: string) => string): CacheDrop {
  const { lostTokens, idleMs, appended, rewritten } = drop
  const because = (cause: CacheDrop['cause'], why: string[], layers: readonly string[] = []) => ({
    lostTokens,
    cause,
    layers,
    explanation: why.filter(Boolean).join(' '),
  })
  const names = (labels: readonly string[]): string =>
    new Intl.ListFormat('en').format(new Set(labels.map(nameOf)))
  if (drop.isModelChanged)
    return because('model', ['The model changed, and each model has its own cache.'])
  if (drop.isCompacted)
    return because('compaction', ['A compaction replaced the history that was cached.'])
  if (rewritten.length > 0) {
    const why = `${names(rewritten)} changed, with no update added at the end. A change in place loses the cache from there on.`
    return because('layer', [why], rewritten)
  }
  const idle =
    idleMs < MAY_EXPIRE_MS
      ? ''
      : `The request before was ${duration(idleMs)} earlier, so the cache may have expired.`
  const update =
    appended.length === 0
      ? ''
      : `${names(appended)} changed just before. Codex added the new text at the end, which alone does not break the cache.`
  if (update && idleMs < LIKELY_EXPIRED_MS) return because('layer', [update, idle], appended)
  if (idle) return because('idle', [idle, update])
  return because('unknown', [
    'The file shows no cause. The server may have dropped its cache, or something that Codex does not record may have changed.',
  ])
}

function duration(ms: number): string {
  const minutes = Math.round(ms / MINUTE_MS)
  if (minutes < 120) return `${minutes} minutes`
  const hours = Math.round(minutes / 60)
  return hours < 48 ? `${hours} hours` : `${Math.round(hours / 24)} days`
}
