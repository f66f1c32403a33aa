import * as z from 'zod/mini'
import type { SkillDetail, Skills, SkillsWhatIf } from '../../skills/types.ts'
import { change, name, path, target } from './fields.ts'
import type { PromptChanged } from './written.ts'

export type * from '../../skills/types.ts'

const MAX_FIELD_LENGTH = 20_000
const MAX_SKILLS_AT_ONCE = 10_000

const field = z.string().check(z.maxLength(MAX_FIELD_LENGTH))
const wording = { name: field, description: field }
const place = z.enum(['user', 'repo'])

/** A skill is named by its `path`, and must be one that `skills.read` gives for the target. */
export const skillsCalls = {
  'skills.read': z.strictObject({ target }),
  /** `file` is the `path` of one of the skill's `files`. */
  'skills.detail': z.strictObject({ target, path, file: z.optional(path) }),
  /** Any mix of these. It starts from the last `skills.read`, so it can follow typing. */
  'skills.whatIf': z.strictObject({
    target,
    /** A value for `skills.max_context_tokens`; null is the default. */
    budget: z.optional(z.nullable(z.int().check(z.positive()))),
    descriptions: z.optional(z.boolean()),
    /** With `path`, that skill reworded; without, one more skill in `place` (default: user). */
    skill: z.optional(
      z.strictObject({ ...wording, path: z.optional(path), place: z.optional(place) }),
    ),
  }),
  'skills.enable': z.strictObject({
    ...change,
    paths: z.array(path).check(z.minLength(1), z.maxLength(MAX_SKILLS_AT_ONCE)),
    enabled: z.boolean(),
  }),
  /** From 1 to `budget.most`; null goes back to the default. */
  'skills.budget': z.strictObject({ ...change, tokens: z.nullable(z.int()) }),
  'skills.edit': z.strictObject({ ...change, ...wording, path, revision: name }),
  'skills.create': z.strictObject({ ...change, ...wording, place }),
  'skills.fix': z.strictObject({ ...change, path }),
}

/** The dry run of a change to a SKILL.md has no `difference`: it is measured once written. */
interface SkillsChanged extends PromptChanged {
  /** What the user should know besides, a sentence each: a profile that outranks this, say. */
  readonly remarks: readonly string[]
}

export interface SkillsOutputs {
  /** A long scan announces its `progress`. */
  'skills.read': Skills
  'skills.detail': SkillDetail
  'skills.whatIf': SkillsWhatIf
  'skills.enable': SkillsChanged
  'skills.budget': SkillsChanged
  'skills.edit': SkillsChanged
  'skills.create': SkillsChanged & { readonly path: string }
  'skills.fix': SkillsChanged
}
