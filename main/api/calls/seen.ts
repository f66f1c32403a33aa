import * as z from 'zod/mini'
import type { SeenDelivery, HookContexts, SeenPrompt, SkillUses } from '../../seen/types.ts'
import { nothing, target } from './fields.ts'

export type * from '../../seen/types.ts'

/** Each of these first brings the index of sessions up to date. */
export const seenCalls = {
  'seen.prompt': z.strictObject({ target }),
  'seen.hooks': z.strictObject({ target }),
  'seen.skills': z.strictObject({ target, onlyIfQuick: z.optional(z.boolean()) }),
  'seen.delivery': nothing,
}

export interface SeenOutputs {
  'seen.prompt': SeenPrompt
  'seen.hooks': HookContexts
  /** Of the last `skills.read`. Null with `onlyIfQuick`, when much has still to be indexed. */
  'seen.skills': SkillUses | null
  'seen.delivery': SeenDelivery
}
