import type {
  Skill,
  SkillCounts,
  Skills,
  SkillScope,
  SkillStatus,
  SkillUse,
} from '../../main/api/types.ts'
import { formatDaysAgo, formatNumber } from '../shared/format.ts'

/** From most to least of a skill reaching the model. */
export const STATUS_NAMES: Record<SkillStatus, string> = {
  full: 'In full',
  shortened: 'Shortened',
  'name-only': 'Name only',
  omitted: 'No room',
  'explicit-only': 'On request',
  disabled: 'Disabled',
  invalid: 'Dropped',
}

export const STATUSES = Object.keys(STATUS_NAMES) as SkillStatus[]

const SCOPE_NAMES: Record<SkillScope | 'plugin', string> = {
  repo: 'Project',
  user: 'User',
  plugin: 'Plugin',
  admin: 'Admin',
  system: 'Bundled',
}

export function scopeName({ plugin, scope }: Skill): string {
  return SCOPE_NAMES[plugin === null ? scope : 'plugin']
}

export function countListed(counts: SkillCounts): number {
  return counts.full + counts.shortened + counts['name-only']
}

/** How the listed skills arrive, to end a sentence that has counted them. */
export function describeListing(counts: SkillCounts): string {
  const listed = countListed(counts)
  const cut = listed - counts.full
  if (listed === 0) return ''
  if (cut === 0) return ', in full'
  if (counts['name-only'] === listed) return ', by name only'
  return `, ${cut === listed ? 'all' : formatNumber(cut)} cut short`
}

export function explainStatus(
  { status }: Skill,
  { budget, descriptions, disagreement }: Skills,
): string {
  const explanations: Record<SkillStatus, string> = {
    full: 'The model sees its name and description, and can choose it for a task.',
    shortened: disagreement
      ? 'Codex cuts the end off the description.'
      : budget.wanted > budget.limit
        ? 'The catalog is over its budget, so Codex cuts the end off the description.'
        : 'Codex cuts a description at 1,024 characters, whatever the budget.',
    'name-only': descriptions.areSent
      ? 'The budget has no room for its description, so the model must choose it by name.'
      : 'Codex sends no descriptions, so the model must choose it by name.',
    omitted: 'The budget has no room for it, so the model does not know that it exists.',
    'explicit-only': 'Its policy keeps it out of the catalog. It loads only when you name it.',
    disabled: 'It is switched off: Codex neither lists it nor loads it.',
    invalid: 'Codex drops this skill without a word.',
  }
  return explanations[status]
}

export function describeUse({ lastUse, isUnused }: SkillUse): string {
  if (lastUse === null) return isUnused ? 'unused' : ''
  const when = formatDaysAgo(lastUse.at)
  return lastUse.isGuess ? `read ${when}: a guess` : `used ${when}`
}
