import * as z from 'zod/mini'
import type { Ailment, Removal } from '../../installation/types.ts'
import { change, nothing } from './fields.ts'
import type { PromptChanged } from './written.ts'

export type * from '../../installation/types.ts'

export const installationCalls = {
  'installation.check': nothing,
  'installation.migrateProfiles': z.strictObject(change),
  /** `revert` also takes back every key that this app has changed in config.toml. */
  'installation.remove': z.strictObject({ revert: z.boolean(), dryRun: z.optional(z.boolean()) }),
}

export interface InstallationOutputs {
  'installation.check': readonly Ailment[]
  'installation.migrateProfiles': PromptChanged
  /** The window and `serve` then quit. The files go once the databases are closed. */
  'installation.remove': Removal
}
