import * as z from 'zod/mini'
import type { Ailment, Removal } from '../../installation/types.ts'
import { nothing } from './fields.ts'

export type * from '../../installation/types.ts'

export const installationCalls = {
  'installation.check': nothing,
  /** `revert` also takes back every key that this app has changed in config.toml. */
  'installation.remove': z.strictObject({ revert: z.boolean(), dryRun: z.optional(z.boolean()) }),
}

export interface InstallationOutputs {
  'installation.check': readonly Ailment[]
  /** The window and `serve` then quit. The files go once the databases are closed. */
  'installation.remove': Removal
}
