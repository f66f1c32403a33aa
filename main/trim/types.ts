/** What the Trim view and the `trim` command show. */
import type { Family, Size } from '../stack/types.ts'

export type LeverGroup = 'layers' | 'tools' | 'skills' | 'mcp' | 'plugins' | 'safety'

/** What the session index says of the thing that a lever takes away. */
export type RecentUse =
  | { readonly kind: 'used'; readonly at: number; readonly sessions: number }
  | { readonly kind: 'unused'; readonly sessions: number }
  /** It takes away no tool and no skill, so there is no use for a session to show. */
  | { readonly kind: 'not-applicable' }
  /** Sessions cannot show it, or there are too few. */
  | { readonly kind: 'unknown'; readonly why: string }

/** One change to config.toml that makes the prompt smaller. */
export interface Lever {
  /** What `trim.apply` takes. Mostly the key. */
  readonly id: string
  readonly name: string
  readonly group: LeverGroup
  readonly family: Family
  readonly key: string
  /** What the key is set to. */
  readonly value: unknown
  /** What the user gives up, in plain words. */
  readonly loses: string
  /** It changes approvals, sandboxing or what the model is told of them, or takes the shell. */
  readonly changesSafety: boolean
  /** config.toml has it already. Its saving is then what taking it back would cost. */
  readonly isApplied: boolean
  /** Measured with this lever alone. */
  readonly savedBytes: number
  readonly savedTokens: number
  /** What the saving leaves out, such as the tools of a server that was not started. */
  readonly unmeasured: string | null
  /** The layers that it shrinks, by label, largest saving first. */
  readonly layers: readonly (Size & { readonly id: string })[]
  readonly use: RecentUse
  readonly isPreselected: boolean
}

export interface LeverList {
  /** Those measured so far, largest saving first. */
  readonly levers: readonly Lever[]
  readonly isComplete: boolean
  /** False while much has still to be indexed. Nothing that depends on use is preselected then. */
  readonly areSessionsRead: boolean
  /** Levers that were tried and are not offered, such as one that a profile overrides. */
  readonly leftOut: readonly { readonly key: string; readonly why: string }[]
  /** Limits of these measurements, a sentence each. */
  readonly notes: readonly string[]
}

export interface PromptSize extends Size {
  readonly layers: readonly (Size & {
    readonly id: string
    readonly name: string
    readonly family: Family
  })[]
}

/** Several levers, measured together. */
export interface TrimPlan {
  readonly ids: readonly string[]
  readonly keys: readonly string[]
  /** The same settings, each as the argument of one `codex -c`. */
  readonly overrides: readonly string[]
  readonly before: PromptSize
  readonly after: PromptSize
  readonly savedBytes: number
  readonly savedTokens: number
  readonly windowTokens: number
  readonly changesSafety: boolean
  /** Of config.toml. */
  readonly diff: string
  /** Of config.toml, as it was measured. */
  readonly revision: string
}

/** A prompt held against a limit. */
export interface BudgetCheck {
  readonly verdict: 'within' | 'over'
  readonly maxTokens: number
  readonly tokens: number
  readonly codexVersion: string
  readonly model: string
  readonly largest: PromptSize['layers']
  /** What the figure assumes or leaves out, a sentence each. */
  readonly notes: readonly string[]
}
