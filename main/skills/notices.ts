import { dirname } from 'node:path'
import type { Rule } from './rules.ts'
import type { FoundSkill } from './discovery/scan.ts'
import type { SkillNotice } from './types.ts'

/** Entries that look as if they switch a skill, and do not. */
export function ignoredRules(rules: readonly Rule[], found: readonly FoundSkill[]): SkillNotice[] {
  const folders = new Set(found.map(({ path }) => dirname(path)))
  return rules.flatMap(({ file, by, value }): SkillNotice[] => {
    const notice = { rule: 'config-entry-ignored', path: file } as const
    if (by === null) {
      const message = 'A [[skills.config]] entry needs either a path or a name, and not both.'
      return [{ ...notice, message }]
    }
    const message = `A [[skills.config]] entry names the folder ${value}, which does nothing. Add /SKILL.md.`
    return by === 'path' && folders.has(value) ? [{ ...notice, message }] : []
  })
}
