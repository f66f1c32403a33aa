/** The skills layer, as Codex lays it out. */
import { forwardSlashes } from '../../platform/spelling.ts'
import { allot, lineCost, type Budget } from './budget.ts'
import { characterCount } from '../skill-file/frontmatter.ts'
import type { FoundSkill } from '../discovery/scan.ts'

export const ROOTS_HEADING = '### Skill roots'
export const SKILLS_HEADING = '### Available skills'
export const MAX_DESCRIPTION_CHARACTERS = 1024

const ELLIPSIS = '...'
const OPENING_TAG_SIZE = '<skills_instructions>'.length
const IN_PLUGIN_CACHE = /^(.*\/plugins\/cache\/[^/]+)\/[^/]+\/[^/]+/

/** Codex's own text above the roots and below the skills. */
export interface Frame {
  readonly before: string
  readonly after: string
}

/** How one Codex, with one model and one set of features, writes its catalog. */
export interface Style {
  readonly sendsDescriptions: boolean
  /** Set when `NAME [r0]` stands for a path that follows from the name. */
  readonly compact: Frame | null
  readonly aliased: Frame
  readonly absolute: Frame
}

export interface Entry {
  readonly line: string
  /** The start of the description that is in the line. */
  readonly shown: string
}

export interface Catalog {
  /** Empty when there is no skill to offer. */
  readonly text: string
  /** By the skill's path. */
  readonly entries: ReadonlyMap<string, Entry>
  /** What the table of roots takes of the budget. */
  readonly overhead: number
  /** What listing everything in full would take. */
  readonly wanted: number
}

interface Offer {
  readonly skill: FoundSkill
  readonly description: string
  /** The length of `description` without any ellipsis. */
  readonly ownLength: number
}

interface Layout extends Catalog {
  readonly keptCharacters: number
  readonly cost: number
}

/** `skills` are in catalog order, and `rootOrder` holds the paths of their roots. */
export function layOut(
  skills: readonly FoundSkill[],
  rootOrder: readonly string[],
  style: Style,
  budget: Budget,
): Catalog {
  if (skills.length === 0) return { text: '', entries: new Map(), overhead: 0, wanted: 0 }
  const offers = skills.map((skill) => offerOf(skill, style))
  const absolute = layoutWith(offers, new Map(), style, budget)
  const aliased = layoutWith(offers, aliasesFor(skills, rootOrder), style, budget)
  const advantage =
    aliased.entries.size - absolute.entries.size ||
    aliased.keptCharacters - absolute.keptCharacters ||
    absolute.cost - aliased.cost
  const best = aliased.overhead < budget.limit && advantage > 0 ? aliased : absolute
  return { ...best, wanted: Math.min(aliased.wanted, absolute.wanted) }
}

function offerOf(skill: FoundSkill, { sendsDescriptions }: Style): Offer {
  const description = sendsDescriptions ? skill.description : ''
  const whole = { skill, description, ownLength: description.length }
  if (description.length <= MAX_DESCRIPTION_CHARACTERS) return whole
  // Twice the limit in UTF-16 units always holds more characters than the limit.
  const characters = Array.from(description.slice(0, 2 * MAX_DESCRIPTION_CHARACTERS + 1))
  if (characters.length <= MAX_DESCRIPTION_CHARACTERS) return whole
  const own = characters.slice(0, MAX_DESCRIPTION_CHARACTERS - ELLIPSIS.length).join('')
  return { skill, description: own + ELLIPSIS, ownLength: own.length }
}

/** The alias of each folder. Plugins with one skill share their marketplace's. */
function aliasesFor(
  skills: readonly FoundSkill[],
  rootOrder: readonly string[],
): Map<string, string> {
  const roots = skills.map(({ root }) => forwardSlashes(root.path))
  const byPlugin = Map.groupBy(roots, (root) => IN_PLUGIN_CACHE.exec(root)?.[0])
  const used = new Set(roots)
  const folders = rootOrder
    .map(forwardSlashes)
    .filter((root) => used.has(root))
    .map((root) => {
      const [plugin, marketplace] = IN_PLUGIN_CACHE.exec(root) ?? []
      return marketplace && byPlugin.get(plugin)?.length === 1 ? marketplace : root
    })
  return new Map([...new Set(folders)].map((folder, index) => [folder, `r${index}`]))
}

function layoutWith(
  offers: readonly Offer[],
  aliases: ReadonlyMap<string, string>,
  style: Style,
  budget: Budget,
): Layout {
  const hasCompact =
    style.compact !== null && offers.some(({ skill }) => locate(skill, aliases, style).isCompact)
  const frame = (hasCompact && style.compact) || (aliases.size > 0 ? style.aliased : style.absolute)
  const head = headOf(frame, aliases)
  const headCost = (text: string): number => budget.costOf(budget.sizeOf(text) - OPENING_TAG_SIZE)
  const overhead = Math.max(0, headCost(head) - headCost(headOf(style.absolute, new Map())))
  const lines = offers.map(({ skill, description, ownLength }) => {
    const write = lineWriter(skill, aliases, style)
    const bareSize = budget.sizeOf(write(''))
    const jointSize = budget.sizeOf(write('.')) - bareSize - 1
    return { path: skill.path, description, ownLength, write, bareSize, jointSize }
  })
  const allotted = allot(lines, budget, overhead)

  const entries = new Map<string, Entry>()
  let [text, cost, wanted, keptCharacters] = [head, overhead, overhead, 0]
  for (const [index, claim] of lines.entries()) {
    const { path, description, ownLength, write, bareSize, jointSize } = claim
    wanted += lineCost(
      bareSize + (description ? jointSize + budget.sizeOf(description) : 0),
      budget,
    )
    const kept = allotted[index] ?? null
    if (kept === null) continue
    const line = write(kept)
    entries.set(path, { line, shown: kept.slice(0, ownLength) })
    text += `${line}\n`
    cost += lineCost(budget.sizeOf(line), budget)
    keptCharacters += characterCount(kept)
  }
  return { text: text + frame.after, entries, overhead, wanted, keptCharacters, cost }
}

function headOf(frame: Frame, aliases: ReadonlyMap<string, string>): string {
  const roots = [...aliases].map(([folder, alias]) => `- \`${alias}\` = \`${folder}\``)
  const lines = [...(roots.length > 0 ? [ROOTS_HEADING, ...roots] : []), SKILLS_HEADING]
  return `${frame.before}${lines.join('\n')}\n`
}

function lineWriter(
  skill: FoundSkill,
  aliases: ReadonlyMap<string, string>,
  style: Style,
): (description: string) => string {
  const { name } = skill
  const { alias, rest, isCompact } = locate(skill, aliases, style)
  if (isCompact) return (description) => `- ${name} [${alias}]${description && `: ${description}`}`
  return (description) => `- ${name}: ${description && `${description} `}(file: ${alias}${rest})`
}

function locate(
  { name, shownPath }: FoundSkill,
  aliases: ReadonlyMap<string, string>,
  { compact }: Style,
): { alias: string; rest: string; isCompact: boolean } {
  const { alias, rest } = shorten(forwardSlashes(shownPath), aliases)
  const ownName = name.slice(name.lastIndexOf(':') + 1)
  const followsFromName = alias !== '' && !ownName.includes('/') && rest === `/${ownName}/SKILL.md`
  return { alias, rest, isCompact: compact !== null && followsFromName }
}

/** The deepest folder with an alias wins, even if it is not the skill's own root. */
function shorten(
  path: string,
  aliases: ReadonlyMap<string, string>,
): { alias: string; rest: string } {
  let end = aliases.size > 0 ? path.lastIndexOf('/') : 0
  for (; end > 0; end = path.lastIndexOf('/', end - 1)) {
    const alias = aliases.get(path.slice(0, end))
    if (alias) return { alias, rest: path.slice(end) }
  }
  return { alias: '', rest: path }
}
