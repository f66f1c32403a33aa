/** A session's file, as the things that happened in it. */
import type { SessionItem, SourceClass, TokenUse, Turn } from '../types.ts'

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
  readonly movedFrom?: string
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
      /** Where it ran, if Codex says. */
      readonly cwd?: string
      readonly reads: readonly string[]
      readonly output: string
      /** Of its output: L0, unless all it did was to read instructions. */
      readonly class: SourceClass
    }
  /** Codex noticed that these layers, by label, are no longer what it sent. */
  | { readonly type: 'state'; readonly turn: number; readonly changed: readonly string[] }
  /** The turn stopped before the model had finished. */
  | { readonly type: 'ending'; readonly turn: number; readonly ending: Turn['ending'] }
  /** The user took back the last turns. What they wrote to disk stays. */
  | { readonly type: 'rollback'; readonly turn: number; readonly turns: number }
  /** Something that could not be read, as a sentence. */
  | { readonly type: 'note'; readonly turn: number; readonly text: string }
