import type { Homes } from '../platform/homes.ts'
import { runJob } from '../platform/worker.ts'
import type { SessionFilter } from '../sessions/index/queries.ts'
import type { SessionIndex } from '../sessions/index/session-index.ts'
import type { SessionSummary } from '../sessions/types.ts'
import excerptWorker from './excerpt-worker.ts?modulePath'
import type { Excerpt, Extent } from './excerpt.ts'
import type { Occasion } from './types.ts'

export const RECENT_DAYS = 30
export const RECENT_MS = RECENT_DAYS * 86_400_000
const MAX_SESSIONS = 1000

export interface Witness extends Excerpt {
  readonly session: SessionSummary
}

/** Newest first. A fork or a sub-agent inherits its prompt, so it says nothing of its own time. */
export function rootSessions(
  index: SessionIndex,
  filter: SessionFilter,
  most: number,
): SessionSummary[] {
  return index.roots({ ...filter, limit: Math.min(most, MAX_SESSIONS) })
}

export function occasionOf({ id, client }: SessionSummary, at: number): Occasion {
  return { sessionId: id, at, client }
}

export async function readWitnesses(
  sessions: readonly SessionSummary[],
  extent: Extent,
  homes: Homes,
  signal: AbortSignal,
): Promise<Witness[]> {
  if (sessions.length === 0) return []
  const request = { paths: sessions.map(({ path }) => path), extent, codexHome: homes.codex }
  const excerpts = await runJob<(Excerpt | null)[]>(excerptWorker, request, () => undefined, signal)
  return excerpts.flatMap((excerpt, index) =>
    excerpt ? { ...excerpt, session: sessions[index]! } : [],
  )
}
