import * as z from 'zod/mini'
import type { Guard, Review } from '../../provenance/types.ts'
import { change, name, path, target } from './fields.ts'
import type { PromptChanged } from './written.ts'

export type * from '../../provenance/types.ts'

const subject = z.strictObject({
  /** Null takes the session's own folder. */
  project: z.nullable(path),
  session: z.nullable(name),
  /** `session`: its patches. `working`: all that is not committed. `since`: from `base` on. */
  changes: z.enum(['session', 'working', 'staged', 'since']),
  base: z.optional(name),
})

export type ReviewSubject = z.infer<typeof subject>

export const provenanceCalls = {
  'provenance.review': z.strictObject({ subject }),
  'provenance.approve': z.strictObject({
    subject,
    ids: z.array(name).check(z.maxLength(10_000)),
    isApproved: z.boolean(),
  }),
  'provenance.dossier': z.strictObject({ subject }),
  'guard.read': z.strictObject({ target }),
  'guard.set': z.strictObject({ ...change, part: z.enum(['layer', 'hook']), isOn: z.boolean() }),
}

export interface ProvenanceOutputs {
  'provenance.review': Review
  /** Refused as `stale` when a finding's file has changed since it was shown. */
  'provenance.approve': Review
  'provenance.dossier': { readonly name: string; readonly text: string }
  'guard.read': Guard
  'guard.set': PromptChanged
}
