import { figure } from '../../platform/figure.ts'
import { MAX_DESCRIPTION_CHARACTERS } from './catalog.ts'
import { characterCount } from '../skill-file/frontmatter.ts'
import type { Skill } from '../types.ts'

/** About what is left of each description when some fifty skills share the default budget. */
const FRONT_CHARACTERS = 160
const TRIGGER =
  /\b(use (this |this skill |it )?(when|for|to|if)|when(ever)? (the user|asked|you)|trigger)/i
const FILLER = /^(this|a|the) skill\b|^(helps?|allows?|enables?|lets) (you|users?|codex)\b/i

/** What would make the model more likely to choose this skill, as it would be listed. */
export function adviceOn(skill: Skill, sendsDescriptions: boolean): string[] {
  const { description, lost, status, namesakes } = skill
  const trigger = description.search(TRIGGER)
  const seen = status === 'shortened' ? description.length - lost.length : Infinity
  const isLate = trigger >= Math.min(seen, FRONT_CHARACTERS)
  return [
    !sendsDescriptions &&
      'This Codex sends no descriptions, so the model chooses by the name alone. Put the trigger words in the name.',
    status === 'omitted' &&
      'There is no room for it in the catalog. Disable others or raise the budget.',
    isLate && 'Say when to use it first: Codex cuts descriptions from the end.',
    !isLate &&
      status === 'shortened' &&
      `The last ${figure(characterCount(lost))} characters are cut. Keep the trigger words before them.`,
    FILLER.test(description) &&
      'Start with the task, in the words that a user would type. The opening is the last to be cut.',
    characterCount(description) > MAX_DESCRIPTION_CHARACTERS &&
      `Codex never sends more than ${figure(MAX_DESCRIPTION_CHARACTERS)} characters. Move the rest into the body.`,
    namesakes > 0 && 'Another skill has this name. Codex does not merge them, so it is ambiguous.',
  ].filter((sentence) => sentence !== false)
}
