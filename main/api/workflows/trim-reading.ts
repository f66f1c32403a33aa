/** Gathers what the user's sessions say of the things that levers take away. */
import { statOf } from '../../codex/project.ts'
import { skillUsesOf } from '../../seen/skill-use.ts'
import { RECENT_MS } from '../../seen/witnesses.ts'
import { problemOf } from '../../stack/stack.ts'
import type { Target } from '../../stack/types.ts'
import type { Evidence } from '../../trim/use.ts'
import type { Client } from '../client.ts'
import { catchUpQuickly, readSkillEvidence } from './seen-reading.ts'
import { readSkills } from './skills-reading.ts'

const NOT_INDEXED = 'Your sessions are not indexed yet, so nothing that you may use is preselected.'

export async function readEvidence(
  target: Target,
  client: Client,
  signal: AbortSignal,
): Promise<Evidence> {
  try {
    if (!(await catchUpQuickly(client, signal))) return { kind: 'unread', why: NOT_INDEXED }
    return await readUsage(target, client, signal)
  } catch (error) {
    return { kind: 'unread', why: `Your sessions could not be read. ${problemOf(error).message}` }
  }
}

async function readUsage(target: Target, client: Client, signal: AbortSignal): Promise<Evidence> {
  const index = await client.services.sessions()
  const since = Date.now() - RECENT_MS
  const { problems } = index.list({ since, limit: 1 })
  const missed = problems.find(({ path }) => (statOf(path)?.mtimeMs ?? 0) >= since)
  if (missed) {
    const why = `${missed.path} could not be read to its end, so nothing that you may use is preselected.`
    return { kind: 'unread', why }
  }
  const { sightings, sessions, firstSessionAt } = await index.sightings({ since })
  const usage = { kind: 'read', since, sessions, sightings } as const
  if (sessions === 0 || (firstSessionAt ?? since) >= since)
    return { ...usage, witnesses: [], skills: [] }

  const found = await (await readSkills(target, client, signal)).shown()
  const evidence = await readSkillEvidence(found, client, signal)
  const { uses } = await skillUsesOf(found, evidence)
  const skills = found.skills
    .filter(({ status }) => status !== 'disabled' && status !== 'invalid')
    .map(({ path, scope, plugin }) => ({ path, scope, plugin, isUnused: uses[path]!.isUnused }))
  return { ...usage, witnesses: evidence.witnesses, skills }
}
