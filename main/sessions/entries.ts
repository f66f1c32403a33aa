/** A session's file, as the things that happened in it. */
import type { SessionItem, TokenUse } from './types.ts'

export interface ContextEntry extends Omit<SessionItem, 'name'> {
  readonly type: 'item'
  readonly role: string | null
  /** A tool's output as the model could read it, with no JSON escapes around it. */
  readonly text: string
  /** Joins a tool's call to its output. */
  readonly callId: string | null
  /** It came with a compaction, which repeats what is kept. */
  readonly isRetained: boolean
}

export interface WrittenFile {
  /** Absolute; after a move, the new path. */
  readonly path: string
  /** A unified diff's hunks. For a new file, one hunk that adds every line. */
  readonly hunks: string
}

/** `turn` is from 1, and 0 for history that a fork inherited. */
export type Entry =
  | ContextEntry
  | {
      readonly type: 'turn'
      readonly turn: number
      readonly id: string | null
      readonly at: number
    }
  | {
      readonly type: 'settings'
      readonly turn: number
      readonly model: string | null
      readonly cwd: string | null
      readonly windowTokens: number | null
    }
  | ({ readonly type: 'usage'; readonly turn: number; readonly at: number } & TokenUse)
  /** The context is emptied; the items that follow with `isRetained` refill it. */
  | { readonly type: 'compaction'; readonly turn: number }
  /** A patch that Codex applied. */
  | { readonly type: 'patch'; readonly turn: number; readonly files: readonly WrittenFile[] }
  /** A command that ran. `reads` are the files that Codex says it read, absolute. */
  | {
      readonly type: 'command'
      readonly turn: number
      readonly command: string
      readonly reads: readonly string[]
      readonly output: string
    }
