import * as z from 'zod/mini'
import { target } from './fields.ts'

export const calls = {
  'skills.read': z.strictObject({ target }),
}

export interface SkillsOutputs {
  'skills.read': null
}
