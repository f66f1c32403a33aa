/** Gathers the evidence in the user's sessions. */
import { cancelled } from '../../platform/shared-work.ts'
import { skillUsesOf, type Evidence } from '../../seen/skill-use.ts'
import type { SkillUses } from '../../seen/types.ts'
import { readWitnesses, RECENT_MS, rootSessions } from '../../seen/witnesses.ts'
import type { SessionIndex } from '../../sessions/index/session-index.ts'
import type { Skills } from '../../skills/types.ts'
import type { Client } from '../client.ts'

/** About a quarter of a second's work. */
const QUICK_BYTES = 32 * 1024 * 1024
const CATALOGS_A_PERIOD = 10

export async function currentIndex(
  { services }: Client,
  signal: AbortSignal,
): Promise<SessionIndex> {
  const index = await services.sessions()
  await index.update(() => undefined, signal)
  return index
}

/** Whether the index could be brought up to date without a long wait. */
export async function catchUpQuickly({ services }: Client, signal: AbortSignal): Promise<boolean> {
  const tooMuch = new AbortController()
  const index = await services.sessions()
  const weigh = (done: number, total: number | null): void => {
    if ((total ?? 0) - done > QUICK_BYTES) tooMuch.abort(cancelled())
  }
  await index.update(weigh, AbortSignal.any([signal, tooMuch.signal])).catch((error: unknown) => {
    if (!tooMuch.signal.aborted) throw error
  })
  return !tooMuch.signal.aborted
}

export async function readSkillUses(
  skills: Skills,
  client: Client,
  signal: AbortSignal,
): Promise<SkillUses> {
  return skillUsesOf(skills, await readSkillEvidence(skills, client, signal))
}

export async function readSkillEvidence(
  skills: Skills,
  client: Client,
  signal: AbortSignal,
): Promise<Evidence> {
  const index = await currentIndex(client, signal)
  const since = Date.now() - RECENT_MS
  // Only the project's own sessions offered its skills; any session offered the user's.
  const sampled = [{ since }, { until: since }].flatMap((period) =>
    [skills.projectRoot, null].flatMap((project) =>
      rootSessions(index, { ...period, project }, CATALOGS_A_PERIOD),
    ),
  )
  const sessions = [...new Map(sampled.map((session) => [session.id, session])).values()]
  const witnesses = await readWitnesses(sessions, 'opening', client.services.homes, signal)
  const { sightings } = await index.sightings({ since: 0, kind: 'skill' })
  return { since, sightings, witnesses }
}
