/** Whether the user's sessions used what a lever takes away. */
import { sep } from 'node:path'
import { hasHooksOrApps, pluginFolder } from '../codex/plugins.ts'
import type { Survey } from '../codex/survey.ts'
import { realPathOf } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { RECENT_DAYS, type Witness } from '../seen/witnesses.ts'
import type { Sighting } from '../sessions/types.ts'
import type { Skill } from '../skills/types.ts'
import { BUNDLED_SKILLS, SKILLS_CATALOG, type LeverSpec } from './levers.ts'
import type { RecentUse } from './types.ts'

/** From an index that is whole and up to date. */
interface Usage {
  readonly kind: 'read'
  readonly since: number
  /** How many sessions were active since then, and what they used, in any project. */
  readonly sessions: number
  readonly sightings: readonly Sighting[]
  /** Sessions from before and after `since`. With none so old, nothing is proved unused. */
  readonly witnesses: readonly Witness[]
  /** The skills that the model is offered, each judged by the one rule for unused skills. */
  readonly skills: readonly (Pick<Skill, 'path' | 'scope' | 'plugin'> & { isUnused: boolean })[]
}

export type Evidence = Usage | { readonly kind: 'unread'; readonly why: string }

export interface Verdict {
  readonly use: RecentUse
  /** As far as use goes, the lever may be preselected. */
  readonly isDispensable: boolean
}

const doubt = (why: string, isDispensable = false): Verdict => ({
  use: { kind: 'unknown', why },
  isDispensable,
})

/** Codex's own have a lever of their own. */
export function unusedSkillsIn(evidence: Evidence): string[] {
  const skills = evidence.kind === 'read' ? evidence.skills : []
  return skills.flatMap(({ path, scope, isUnused }) => (isUnused && scope !== 'system' ? path : []))
}

export async function judgeUse(
  spec: LeverSpec,
  removedTools: readonly string[],
  evidence: Evidence,
  place: { readonly survey: Survey; readonly homes: Homes },
): Promise<Verdict> {
  const [, name = ''] = spec.key
  const servers =
    spec.group === 'mcp'
      ? [name]
      : (spec.group === 'plugins' && place.survey.pluginServers.get(name)) || []
  const folder = spec.group === 'plugins' ? pluginFolder(name, place.homes.codex) : null
  const isAboutSkills = spec === BUNDLED_SKILLS || spec === SKILLS_CATALOG || spec.skillPaths
  const isOwnThing = spec.group === 'mcp' || spec.group === 'plugins'
  if (!isOwnThing && !isAboutSkills && !spec.tools && removedTools.length === 0)
    return { use: { kind: 'not-applicable' }, isDispensable: true }
  if (evidence.kind === 'unread') return doubt(evidence.why)

  const folders = folder === null ? [] : [folder, realPathOf(folder)]
  const isItsSkill = (path: string): boolean =>
    spec === SKILLS_CATALOG ||
    (spec === BUNDLED_SKILLS && /[\\/]\.system[\\/]/.test(path)) ||
    folders.some((each) => path.startsWith(each + sep)) ||
    (spec.skillPaths?.includes(path) ?? false)
  const isItsTool = (tool: string): boolean =>
    removedTools.includes(tool) ||
    (spec.tools?.test(tool) ?? false) ||
    servers.some((server) => mentions(tool, server))
  const uses = evidence.sightings.filter(({ kind, name }) =>
    kind === 'skill' ? isItsSkill(name) : kind === 'tool' && isItsTool(name),
  )
  if (uses.length > 0) {
    const most = (field: 'at' | 'sessions') => Math.max(...uses.map((use) => use[field]))
    const use = { kind: 'used', at: most('at'), sessions: most('sessions') } as const
    return { use, isDispensable: false }
  }
  const { sessions } = evidence
  if (sessions === 0) return doubt(`No session in the last ${RECENT_DAYS} days.`, !isOwnThing)
  const why = isOwnThing ? await doubtAboutOwn(spec, servers, folder, evidence) : null
  return why ? doubt(why) : { use: { kind: 'unused', sessions }, isDispensable: true }
}

/** As for a skill: the user's own is unused only if it was on offer for the whole time. */
async function doubtAboutOwn(
  { key: [, name] }: LeverSpec,
  servers: readonly string[],
  folder: string | null,
  { since, sightings, witnesses, skills }: Usage,
): Promise<string | null> {
  const wasOffered = (server: string, isOld: boolean): boolean =>
    witnesses.some(
      ({ session, opening }) =>
        session.startedAt < since === isOld &&
        opening?.some(({ label, text }) => label.startsWith('tools') && mentions(text, server)),
    )
  const itsSkills = skills.filter(({ plugin }) => folder !== null && plugin === name)
  const isProved =
    itsSkills.length + servers.length > 0 &&
    itsSkills.every(({ isUnused }) => isUnused) &&
    servers.every((server) => wasOffered(server, true) && wasOffered(server, false))
  if (!isProved)
    return `No use was seen, but sessions do not show it on offer for ${RECENT_DAYS} days.`
  if (servers.length > 0 && sightings.some(({ name }) => name.endsWith('read_mcp_resource')))
    return 'A session read an MCP resource, and does not show from which server.'
  if (folder !== null && (await hasHooksOrApps(folder)))
    return 'It has hooks or apps, whose use sessions cannot show.'
  return null
}

/** Codex writes `_` for what a name may not hold, in some versions for `-` too. */
function mentions(text: string, server: string): boolean {
  return new RegExp(`\\bmcp__${server.replace(/\W/g, '[-_]')}(?:__|(?![\\w-]))`).test(text)
}
