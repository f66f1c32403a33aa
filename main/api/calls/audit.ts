import * as z from 'zod/mini'
import type { Audit, Confirmation, FixPlace, FolderDetail } from '../../audit/types.ts'
import { change, id, name, path, target } from './fields.ts'
import type { PromptChanged } from './written.ts'

export type * from '../../audit/types.ts'

const bytes = z.int().check(z.nonnegative())

const reading = {
  target,
  /** Counts tokens too. The window wants them; a command line saves the tokenizer's start. */
  tokens: z.optional(z.boolean()),
  /** A folder with less room than this left under its cap gets a `low-headroom` finding. */
  headroomBytes: z.optional(bytes),
  /** Reads a project's config even with no trust entry, which CI never has. */
  assumeTrusted: z.optional(z.boolean()),
}

/**
 * Every `audit` call needs `target.project`, else fails as `no-project`. A `folder` or `path` is as the
 * audit gives it: relative to `Audit.root`, or absolute.
 */
export const auditCalls = {
  /** Announces `progress` (folders scanned). A newer read, or `audit.cancel`, cancels it. */
  'audit.read': z.strictObject({
    ...reading,
    /** From now on, announces `audit` when a file that this audit rests on changes. */
    watch: z.optional(z.boolean()),
  }),
  'audit.cancel': z.strictObject({}),
  /** Any folder, whether or not it holds an instruction file. */
  'audit.folder': z.strictObject({ target, folder: path }),
  'losses.read': z.strictObject({ target }),
  'audit.confirm': z.strictObject({ target, folder: path }),
  /** Pass one of a finding's `fixes` as it is. Undo is `history.undo` with the `changeId`. */
  'audit.fix': z.strictObject({
    ...change,
    fix: z.discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('raise-cap'), folder: path, bytes }),
      z.strictObject({ kind: z.literal('add-fallback'), folder: path, name }),
    ]),
    /** Which config to write. Without it: the project's if that sets the key now, else the user's. */
    scope: z.optional(z.enum(['user', 'project'])),
  }),
  'audit.open': z.strictObject({ target, path, line: z.optional(id), column: z.optional(id) }),
  'audit.report': z.strictObject({
    ...reading,
    format: z.enum(['text', 'json', 'sarif', 'markdown']),
    /** Asks real Codex about every folder. */
    confirm: z.optional(z.boolean()),
    /** Rules to leave out. */
    ignore: z.optional(z.array(name)),
  }),
}

/** The difference is measured in the fix's folder; the stack is the target's. */
export interface FixOutcome extends PromptChanged, FixPlace {}

export interface AuditOutputs {
  'audit.read': Audit
  'audit.cancel': null
  'audit.folder': FolderDetail
  /** A sentence on the instruction files that do not arrive whole in the target's own folder. */
  'losses.read': string | null
  'audit.confirm': Confirmation
  'audit.fix': FixOutcome
  /** `nowhere`: no editor and no desktop, so show the place in the app and offer `path` to copy. */
  'audit.open': {
    readonly opened: 'editor' | 'file-manager' | 'nowhere'
    readonly editor: string | null
    /** Absolute. */
    readonly path: string
  }
  /** Sizes, hashes and Codex's version, and none of the instructions' text. */
  'audit.report': {
    readonly text: string
    /** A name to save it under. */
    readonly fileName: string
    readonly errors: number
    readonly warnings: number
  }
}
