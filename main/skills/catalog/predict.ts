/** What becomes of each skill. Nothing here reads a file. */
import { dirname } from 'node:path'
import { forwardSlashes } from '../../platform/spelling.ts'
import { inTurns, type Steps } from '../../platform/turns.ts'
import { budgetOf, lineCost, MOST_TOKENS } from './budget.ts'
import { layOut, type Entry, type Style } from './catalog.ts'
import { byteOrder } from '../order.ts'
import { matcher, type Rule } from '../rules.ts'
import { isEditable, type FoundSkill } from '../discovery/scan.ts'
import { readCatalog, type SentEntry } from './sent-catalog.ts'
import type { SkillsConfig } from '../skills-config.ts'
import type { Skill, SkillCounts, Skills, SkillScope, SkillStatus } from '../types.ts'

const SCOPES: readonly SkillScope[] = ['system', 'admin', 'repo', 'user']

/** All that a catalog follows from. */
export interface Situation {
  readonly config: SkillsConfig
  readonly found: readonly FoundSkill[]
  readonly style: Style
  /** Null for a model whose row in the catalog gives none. */
  readonly windowTokens: number | null
}

export interface Prediction extends Pick<Skills, 'skills' | 'budget' | 'counts' | 'disagreement'> {
  /** The predicted layer; empty when there would be none. */
  readonly text: string
}

/** Given the layer that Codex `sent` (empty for none), its lines win over the predicted ones. */
export function predict(situation: Situation, sent?: string): Promise<Prediction> {
  return inTurns(predicting(situation, sent))
}

function* predicting(situation: Situation, sent?: string): Steps<Prediction> {
  const { config, style, windowTokens } = situation
  const matching = matcher(config.rules)
  const found = situation.found.toSorted(catalogOrder)
  const disabling = (skill: FoundSkill): Rule | undefined => {
    const [rule] = matching(skill)
    return rule?.enabled === false ? rule : undefined
  }
  const offered = found.filter((skill) => !skill.fault && skill.allowsImplicit && !disabling(skill))
  const { configured, file, inFile } = config.budget
  const budget = budgetOf(configured, windowTokens)
  const rootOrder = config.roots.map(({ path }) => path)
  yield
  const catalog = layOut(offered, rootOrder, style, budget)
  yield

  const correction = sent === undefined ? null : correct(catalog.text, sent, found)
  const entries = correction?.entries ?? catalog.entries
  const all = [...found, ...(correction?.unknown ?? [])]
  const byName = Map.groupBy(all, ({ name }) => name)
  const costOf = ({ path }: FoundSkill): number => {
    const entry = entries.get(path)
    return entry ? lineCost(budget.sizeOf(entry.line), budget) : 0
  }
  const skills = all.map((skill) => {
    const namesakes = (byName.get(skill.name)?.length ?? 1) - 1
    const cost = budget.inTokens(costOf(skill))
    return { ...describe(skill, entries.get(skill.path), disabling(skill)), cost, namesakes }
  })
  return {
    text: catalog.text,
    skills,
    counts: countsOf(skills),
    disagreement: correction?.disagreement ?? null,
    budget: {
      limit: budget.inTokens(budget.limit),
      used: budget.inTokens(all.reduce((sum, skill) => sum + costOf(skill), catalog.overhead)),
      wanted: budget.inTokens(catalog.wanted),
      from: configured === null ? 'window' : 'config',
      file,
      windowTokens,
      inFile,
      most: MOST_TOKENS,
    },
  }
}

function catalogOrder(a: FoundSkill, b: FoundSkill): number {
  return (
    SCOPES.indexOf(a.root.scope) - SCOPES.indexOf(b.root.scope) ||
    byteOrder(a.name, b.name) ||
    byteOrder(a.path, b.path)
  )
}

function describe(
  skill: FoundSkill,
  entry: Entry | undefined,
  rule: Rule | undefined,
): Omit<Skill, 'cost' | 'namesakes'> {
  const { path, name, description, root, bodyBytes, sha256, allowsImplicit } = skill
  const status = statusOf(skill, entry, rule)
  return {
    path,
    name,
    description,
    scope: root.scope,
    root: root.path,
    plugin: root.plugin?.id ?? null,
    status,
    line: entry?.line ?? null,
    lost: description.slice(entry?.shown.length),
    bodyBytes,
    sha256,
    allowsImplicit,
    disabledBy: !entry && rule?.by ? { file: rule.file, by: rule.by } : null,
    isEditable: isEditable(root),
    fault: status === 'invalid' ? skill.fault : null,
  }
}

function statusOf(
  skill: FoundSkill,
  entry: Entry | undefined,
  rule: Rule | undefined,
): SkillStatus {
  if (entry?.shown === '') return 'name-only'
  if (entry) return entry.shown.length < skill.description.length ? 'shortened' : 'full'
  if (skill.fault) return 'invalid'
  if (rule) return 'disabled'
  return skill.allowsImplicit ? 'omitted' : 'explicit-only'
}

function countsOf(skills: readonly Skill[]): SkillCounts {
  const counts = {
    full: 0,
    shortened: 0,
    'name-only': 0,
    omitted: 0,
    'explicit-only': 0,
    disabled: 0,
    invalid: 0,
  }
  for (const { status } of skills) counts[status]++
  return counts
}

interface Correction extends Pick<Skills, 'disagreement'> {
  readonly entries: ReadonlyMap<string, Entry>
  /** Skills that Codex lists and the scan did not find. */
  readonly unknown: readonly FoundSkill[]
}

function correct(predicted: string, sent: string, found: readonly FoundSkill[]): Correction | null {
  const catalog = readCatalog(sent)
  const ours = new Set(readCatalog(predicted)?.lines)
  const theirs = new Set(catalog?.lines ?? sent.split('\n').filter(Boolean))
  const onlyPredicted = [...ours].filter((line) => !theirs.has(line))
  const onlyMeasured = [...theirs].filter((line) => !ours.has(line))
  if (onlyPredicted.length + onlyMeasured.length === 0) return null

  const byShownPath = new Map(found.map((skill) => [forwardSlashes(skill.shownPath), skill]))
  const pairs = (catalog?.entries ?? []).map(
    (entry) => [byShownPath.get(entry.shownPath) ?? standInFor(entry), entry] as const,
  )
  return {
    disagreement: { onlyPredicted, onlyMeasured },
    entries: new Map(pairs.map(([{ path }, entry]) => [path, entry])),
    unknown: pairs.flatMap(([skill, entry]) => (byShownPath.has(entry.shownPath) ? [] : skill)),
  }
}

/** As a bundled skill, since no file that we have not found ourselves may be edited. */
function standInFor({ name, shown, shownPath }: SentEntry): FoundSkill {
  return {
    path: shownPath,
    shownPath,
    name,
    description: shown,
    prefix: '',
    root: { path: dirname(dirname(shownPath)), scope: 'system' },
    bodyBytes: 0,
    sha256: null,
    allowsImplicit: true,
    fault: null,
  }
}
