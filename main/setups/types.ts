/** What the Setups view, the tray and the `setup` command show. */
import type { Warning } from '../instructions/types.ts'
import type { PromptSize } from '../trim/types.ts'

/** One choice of a setup, or one way in which two states differ. Null is Codex's default. */
export interface Choice {
  readonly kind: 'key' | 'skill' | 'layer' | 'base'
  readonly name: string
  /** The config key, where there is one. */
  readonly key: string | null
  readonly value: string | null
  readonly changesSafety: boolean
}

export interface Departure extends Choice {
  /** What the live state has instead. */
  readonly live: string | null
}

export interface Setup {
  readonly name: string
  readonly savedAt: number
  readonly choices: readonly Choice[]
  /** Empty when the live state is this setup. */
  readonly departures: readonly Departure[]
  /** Why it cannot be used as it is. */
  readonly problem: string | null
}

export interface Setups {
  /** By name. */
  readonly setups: readonly Setup[]
  /** The one that the live state matches, else the one that was used or saved last. */
  readonly current: string | null
}

export interface SetupComparison {
  readonly before: PromptSize
  readonly after: PromptSize
  readonly windowTokens: number
  readonly choices: readonly (Omit<Choice, 'value'> & {
    readonly before: string | null
    readonly after: string | null
  })[]
  /** Unified diffs of the layers whose text differs. */
  readonly layers: readonly { readonly id: string; readonly name: string; readonly diff: string }[]
}

/** A key that would not take effect where a setup is written. */
export interface IgnoredKey {
  readonly key: string
  readonly why: string
}

export interface SetupImport {
  readonly name: string
  readonly isNameTaken: boolean
  readonly choices: readonly Choice[]
  /** Every text that it would send to the model. */
  readonly texts: readonly {
    readonly kind: 'layer' | 'base'
    readonly title: string
    readonly body: string
    readonly warnings: readonly Warning[]
  }[]
  /** What this machine lacks, such as a skill or a server that it switches off. */
  readonly notes: readonly string[]
}
