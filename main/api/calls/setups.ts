import * as z from 'zod/mini'
import type { IgnoredKey, SetupComparison, SetupImport, Setups } from '../../setups/types.ts'
import type { PromptSize } from '../../trim/types.ts'
import { change, name, nothing, target, text } from './fields.ts'
import type { PromptChanged, Written } from './written.ts'

export type * from '../../setups/types.ts'

export const setupsCalls = {
  'setups.read': nothing,
  /** Saves the live state. A name that is taken is refused without `replace`. */
  'setup.save': z.strictObject({ name, replace: z.optional(z.boolean()) }),
  'setup.rename': z.strictObject({ name, to: name }),
  'setup.delete': z.strictObject({ name }),
  'setup.use': z.strictObject({ ...change, name }),
  'setup.cost': z.strictObject({ target, name }),
  /** Null is the live state. */
  'setup.compare': z.strictObject({ target, before: z.nullable(name), after: z.nullable(name) }),
  /** `project` writes into the target's project. */
  'setup.write': z.strictObject({
    ...change,
    name,
    to: z.enum(['profile', 'project']),
    profile: z.optional(name),
  }),
  'setup.export': z.strictObject({ name }),
  'setup.previewImport': z.strictObject({ target, text }),
  /** Saves it, and changes nothing in Codex until it is used. */
  'setup.import': z.strictObject({ text, name, replace: z.optional(z.boolean()) }),
}

export interface SetupsOutputs {
  /** Needs no Codex. `setups` is announced when one is saved, renamed, deleted or used. */
  'setups.read': Setups
  'setup.save': Setups
  'setup.rename': Setups
  'setup.delete': Setups
  'setup.use': PromptChanged
  'setup.cost': PromptSize
  'setup.compare': SetupComparison
  'setup.write': Written & {
    readonly path: string
    readonly ignored: readonly IgnoredKey[]
    /** What else to know about the file, a sentence each. */
    readonly notes: readonly string[]
  }
  'setup.export': { readonly name: string; readonly text: string }
  'setup.previewImport': SetupImport
  'setup.import': Setups
}
