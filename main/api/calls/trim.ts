import * as z from 'zod/mini'
import type { BudgetCheck, LeverList, TrimPlan } from '../../trim/types.ts'
import { change, name, path, target } from './fields.ts'
import type { PromptChanged } from './written.ts'

export type * from '../../trim/types.ts'

const ids = z.array(path).check(z.maxLength(1000))

export const trimCalls = {
  /** `known`: what has been measured, at once. `all`: measures the rest. */
  'trim.levers': z.strictObject({
    target,
    accept: z.enum(['known', 'all']),
    /** Measures only these. */
    ids: z.optional(ids),
    startMcp: z.optional(z.boolean()),
  }),
  'trim.plan': z.strictObject({ target, ids, startMcp: z.optional(z.boolean()) }),
  'trim.apply': z.strictObject({ ...change, ids, revision: z.optional(name) }),
  /** Takes one lever back. */
  'trim.release': z.strictObject({ ...change, id: path }),
  'trim.budget': z.strictObject({
    target,
    maxTokens: z.int().check(z.nonnegative()),
    fresh: z.optional(z.boolean()),
    startMcp: z.optional(z.boolean()),
  }),
}

export interface TrimOutputs {
  /** Announces `progress` as each result comes in. */
  'trim.levers': LeverList
  'trim.plan': TrimPlan
  'trim.apply': PromptChanged
  'trim.release': PromptChanged
  'trim.budget': BudgetCheck
}
