import * as z from 'zod/mini'
import type { Hooks } from '../../hooks/types.ts'
import { target } from './fields.ts'

export type * from '../../hooks/types.ts'

export const hooksCalls = {
  'hooks.read': z.strictObject({ target }),
  'hooks.watch': z.strictObject({ target }),
}

export interface HooksOutputs {
  'hooks.read': Hooks
  /** From now on, announces `hooks` when a file that holds hooks or their trust changes. */
  'hooks.watch': null
}
