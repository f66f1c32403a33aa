import type { Difference, Stack } from '../../stack/types.ts'

export interface Written {
  /** The entry in the history; null for a dry run, or when nothing had to change. */
  readonly changeId: number | null
  readonly summary: string
  /** Empty when nothing had to change. */
  readonly diff: string
}

export interface PromptChanged extends Written {
  /** Null when either side could not be measured. */
  readonly difference: Difference | null
  /** The prompt after the change; after a dry run, as it still is. */
  readonly stack: Stack
}
