import { join } from 'node:path'
import { adviceOn } from './advice.ts'
import type { Style } from './catalog.ts'
import type { Wording } from '../skill-file/frontmatter.ts'
import { predict, type Prediction, type Situation } from './predict.ts'
import { normalised, refusalOf } from '../skill-file/rewriting.ts'
import type { FoundSkill, Root } from '../discovery/scan.ts'
import type { Skill, SkillMove, SkillsWhatIf } from '../types.ts'
import { SKILL_FILE } from '../discovery/walk.ts'

/** A skill reworded, or one more in a root. */
type Draft = Wording & ({ readonly of: FoundSkill } | { readonly root: Root })

export interface Supposition {
  readonly budget?: number | null
  readonly style?: Style
  readonly draft?: Draft
}

/** `before` is the prediction for `now`, which a run of questions needs only once. */
export async function whatIf(
  now: Situation,
  before: Prediction,
  { budget, style, draft }: Supposition,
): Promise<SkillsWhatIf> {
  const drafted = draft && skillFrom(draft)
  const others = now.found.filter(({ path }) => path !== drafted?.path)
  const configured = budget === undefined ? now.config.budget.configured : budget
  const then = {
    ...now,
    found: drafted ? [...others, drafted] : others,
    style: style ?? now.style,
    config: { ...now.config, budget: { ...now.config.budget, configured } },
  }
  const after = await predict(then)
  const earlier = new Map(before.skills.map((skill) => [skill.path, skill]))
  const pairs = after.skills.flatMap((to) => {
    const from = earlier.get(to.path)
    return from && to.path !== drafted?.path ? [{ from, to }] : []
  })
  const staying = pairs.filter(({ from, to }) => from.line && to.line)
  const skill = after.skills.find(({ path }) => path === drafted?.path) ?? null
  const isNew = draft !== undefined && 'root' in draft
  const isTaken = isNew && others.length < now.found.length
  return {
    budget: after.budget,
    counts: after.counts,
    bytes: Buffer.byteLength(after.text) - Buffer.byteLength(before.text),
    skill,
    refusal: isTaken ? takenBy(drafted?.path) : draft ? refusalOf(draft, { isNew }) : null,
    advice: skill ? adviceOn(skill, then.style.sendsDescriptions) : [],
    broughtIn: pairs.filter(({ from, to }) => !from.line && to.line).map(moveOf),
    pushedOut: pairs.filter(({ from, to }) => from.line && !to.line).map(moveOf),
    lengthened: staying.filter(({ from, to }) => to.lost.length < from.lost.length).length,
    shortened: staying.filter(({ from, to }) => to.lost.length > from.lost.length).length,
  }
}

export function takenBy(path: string | undefined): string {
  return `${path} exists already. Choose another name.`
}

function skillFrom(draft: Draft): FoundSkill {
  const { name, description } = normalised(draft)
  if ('of' in draft) return { ...draft.of, name: draft.of.prefix + name, description, fault: null }
  const path = join(draft.root.path, name, SKILL_FILE)
  const blank = { prefix: '', bodyBytes: 0, sha256: null, allowsImplicit: true, fault: null }
  return { ...blank, path, shownPath: path, root: draft.root, name, description }
}

function moveOf({ from, to }: { from: Skill; to: Skill }): SkillMove {
  return { path: to.path, name: to.name, from: from.status, to: to.status }
}
