/** When each skill was last used, and the one rule for calling it unused. */
import { basename, dirname } from 'node:path'
import { statOf } from '../codex/project.ts'
import { mapInBatches } from '../platform/turns.ts'
import { realPathOf } from '../platform/files.ts'
import { forwardSlashes } from '../platform/spelling.ts'
import type { Sighting } from '../sessions/types.ts'
import { readCatalog, SKILLS_LAYER } from '../skills/catalog/sent-catalog.ts'
import type { Skill, Skills } from '../skills/types.ts'
import type { SkillUse, SkillUses } from './types.ts'
import { RECENT_DAYS, type Witness } from './witnesses.ts'

const PLUGIN_VERSION = /(\/plugins\/cache\/[^/]+\/[^/]+)\/[^/]+/

export interface Evidence {
  /** The start of the time in which a skill must have been used. */
  readonly since: number
  /** Of skills, in any project and at any time. */
  readonly sightings: readonly Sighting[]
  /** Root sessions from before `since` and from after it. */
  readonly witnesses: readonly Witness[]
}

/**
 * A skill is unused only if it costs something, Codex offered it both before `since` and after,
 * and nothing has changed or used it since. A file's time alone cannot show that it was installed
 * long ago, as archives and copies keep the old one.
 */
export async function skillUsesOf(
  { skills, isSwitchedOff }: Skills,
  { since, sightings, witnesses }: Evidence,
): Promise<SkillUses> {
  const identities = new Map(
    await mapInBatches(skills, ({ path }) => [path, identityOf(path)] as const),
  )
  const known = new Set(identities.values())
  const newestFirst = sightings.toSorted((a, b) => b.at - a.at)
  const used = Map.groupBy(newestFirst, ({ name }) => identityOf(name))
  // A worktree's copy, or a link that has since gone, is known only by its folder's name.
  const usedElsewhere = new Set(
    [...used].flatMap(([path, [last]]) =>
      !known.has(path) && last!.at >= since ? folderOf(path) : [],
    ),
  )
  const before = offeredBy(witnesses.filter(({ session }) => session.startedAt < since))
  const after = offeredBy(witnesses.filter(({ session }) => session.startedAt >= since))

  const doubtAbout = (path: string, identity: string): string | null => {
    if ((statOf(path)?.mtimeMs ?? Infinity) >= since)
      return `It was installed or changed in the last ${RECENT_DAYS} days.`
    if (!before.has(identity))
      return `No session shows that Codex offered it ${RECENT_DAYS} days ago.`
    if (!after.has(identity)) return 'No recent session shows that Codex offered it.'
    if (usedElsewhere.has(folderOf(path))) return 'A skill of this name was used in another folder.'
    return null
  }
  const useOf = ({ path, cost }: Skill): SkillUse => {
    const identity = identities.get(path)!
    const last = used.get(identity)?.[0]
    const lastUse = last ? { sessionId: last.sessionId, at: last.at, isGuess: last.isGuess } : null
    if (cost === 0 || isSwitchedOff || (last && last.at >= since))
      return { lastUse, isUnused: false, doubt: null }
    const doubt = doubtAbout(path, identity)
    return { lastUse, isUnused: doubt === null, doubt }
  }

  const uses = Object.fromEntries(
    await mapInBatches(skills, (skill) => [skill.path, useOf(skill)] as const),
  )
  const unused = skills.filter(({ path }) => uses[path]?.isUnused)
  return {
    uses,
    days: RECENT_DAYS,
    unused: {
      paths: unused.map(({ path }) => path),
      cost: unused.reduce((sum, { cost }) => sum + cost, 0),
    },
  }
}

/** The same for every link to a skill, and for every version of its plugin. */
function identityOf(path: string): string {
  return forwardSlashes(realPathOf(path)).replace(PLUGIN_VERSION, '$1')
}

function folderOf(path: string): string {
  return basename(dirname(path))
}

function offeredBy(witnesses: readonly Witness[]): Set<string> {
  const paths = witnesses
    .flatMap(({ opening }) => opening ?? [])
    .flatMap(({ label, text }) => (label === SKILLS_LAYER && readCatalog(text)?.entries) || [])
    .map(({ shownPath }) => shownPath)
  return new Set([...new Set(paths)].map(identityOf))
}
