import * as z from 'zod/mini'
import { target } from './fields.ts'

export const calls = {
  'hooks.read': z.strictObject({ target }),
}

export interface HooksOutputs {
  'hooks.read': null
}
