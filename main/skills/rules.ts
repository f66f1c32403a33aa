/** `[[skills.config]]`: which entry decides a skill, and what to write to change that. */
import { dirname } from 'node:path'
import { canonical } from '../changes/target.ts'
import { tableOf } from '../codex/config-files.ts'
import { mapInBatches } from '../platform/turns.ts'
import { resolveUserPath } from '../platform/homes.ts'
import { valueAt, type TomlTable, type TomlValue } from '../platform/toml.ts'

export const RULES_KEY = ['skills', 'config']

interface Named {
  readonly path: string
  readonly name: string
}

export interface Rule {
  readonly file: string
  /** Null for an entry that Codex ignores: it has both a path and a name, or neither. */
  readonly by: 'path' | 'name' | null
  /** The real path, or the name. */
  readonly value: string
  readonly enabled: boolean
  /** As it is written. */
  readonly entry: TomlValue
}

export function rulesIn(file: string, table: TomlTable, userHome: string): Promise<Rule[]> {
  const entries = valueAt(table, RULES_KEY)
  return mapInBatches(Array.isArray(entries) ? entries : [], (entry): Rule => {
    const { path, name, enabled } = tableOf(entry)
    const rule = { file, entry, enabled: enabled !== false }
    if (typeof path === 'string' && name === undefined) {
      const value = canonical(resolveUserPath(path, dirname(file), userHome))
      return { ...rule, by: 'path', value }
    }
    const value = typeof name === 'string' && path === undefined ? name.trim() : ''
    return { ...rule, by: value ? 'name' : null, value }
  })
}

/** Returns a look-up for the rules that match a skill. The first is the one that decides. */
export function matcher(rules: readonly Rule[]): (skill: Named) => Rule[] {
  const groups = Map.groupBy(rules.entries(), ([, { by, value }]) => `${by} ${value}`)
  return ({ path, name }) =>
    [...(groups.get(`path ${path}`) ?? []), ...(groups.get(`name ${name}`) ?? [])]
      .sort(([a], [b]) => b - a)
      .map(([, rule]) => rule)
}

/**
 * The entries after switching some skills. Taking back an entry comes before adding one, so that
 * switching twice leaves the file as it was. An entry by name stays: it may concern other skills.
 */
export function switched(
  rules: readonly Rule[],
  skills: readonly Named[],
  enabled: boolean,
): TomlValue[] {
  const matching = matcher(rules)
  const removed = new Set<Rule>()
  const added: TomlValue[] = []
  for (const skill of skills) {
    const matches = matching(skill)
    const staying = matches.find((rule) => rule.by === 'name' || rule.enabled === enabled)
    const opposing = matches.slice(0, staying ? matches.indexOf(staying) : undefined)
    if ((staying?.enabled ?? true) === enabled) for (const rule of opposing) removed.add(rule)
    else added.push({ path: skill.path, enabled })
  }
  return [...rules.filter((rule) => !removed.has(rule)).map(({ entry }) => entry), ...added]
}
