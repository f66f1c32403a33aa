import * as z from 'zod/mini'
import { target } from './fields.ts'

export const calls = {
  'audit.read': z.strictObject({ target }),
}

export interface AuditOutputs {
  'audit.read': null
}
