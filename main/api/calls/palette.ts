import * as z from 'zod/mini'
import type { Lever } from '../../trim/types.ts'
import { target } from './fields.ts'

/** A lever as it is known before any trial. */
export interface UntriedLever extends Pick<
  Lever,
  'id' | 'name' | 'family' | 'key' | 'value' | 'loses' | 'changesSafety' | 'isApplied'
> {
  /** False when it can do nothing for this target, such as one that a profile overrides. */
  readonly isOffered: boolean
}

export const paletteCalls = {
  'palette.levers': z.strictObject({ target }),
}

export interface PaletteOutputs {
  /** Needs only the measurement that the Prompt view has made. */
  'palette.levers': readonly UntriedLever[]
}
