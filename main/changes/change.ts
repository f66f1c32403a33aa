import type { KeyPath, TomlValue } from '../platform/toml.ts'

/** Paths are absolute. An undefined `value` deletes the key; a null `text` deletes the file. */
export type Edit =
  | {
      readonly kind: 'key'
      readonly path: string
      readonly key: KeyPath
      readonly value: TomlValue | undefined
      readonly marker?: string
      /** The value as it should be written, when the user's own spelling is coming back. */
      readonly spelling?: string
    }
  | {
      readonly kind: 'file'
      readonly path: string
      readonly text: string | null
      /** Puts the file in the place of a link at `path`, which is otherwise followed. */
      readonly replacesLink?: true
    }
  /** Takes the first of these that means the same as the file so far, for its comments and order. */
  | { readonly kind: 'layout'; readonly path: string; readonly texts: readonly string[] }

export type Read = (path: string) => Promise<string | null>

export interface Change {
  readonly summary: string
  /** The revision of each file as it was shown, by path. Any other content is refused as `stale`. */
  readonly expected?: Readonly<Record<string, string>>
  /** A function runs again whenever a file that it read has changed, so it must have no effects. */
  readonly edits: readonly Edit[] | ((read: Read) => Promise<readonly Edit[]>)
  /** In place of the writer's own check. */
  readonly verify?: Verify
}

/** A file's whole text on both sides of a change. Null is an absent file. */
export interface FileChange {
  readonly path: string
  readonly before: string | null
  readonly after: string | null
}

/** Throws a Failure when Codex would not load the result. */
export type Verify = (files: readonly FileChange[]) => Promise<void>

/** The change that takes `done` back, where going file by file and key by key would be wrong. */
export type Reverse = (done: readonly Step[], read: Read) => Promise<Change | null>

export interface FileDiff {
  readonly path: string
  /** A unified diff. Unlike `before` and `after`, it is safe to show. */
  readonly diff: string
}

export interface Plan {
  readonly summary: string
  /** In the order of writing; empty when nothing would change. */
  readonly files: readonly (FileChange & FileDiff)[]
  readonly diff: string
}

export interface EditedKey {
  readonly key: KeyPath
  readonly marker?: string
}

/** A file change, with what it takes to reverse it. */
export interface Step extends FileChange {
  /** Absent when the file was written as a whole. */
  readonly keys?: readonly EditedKey[]
  /** Absent for a new file that gets the system's default. */
  readonly mode?: number
  /** The outermost folder that was made for this file, and goes with it if left empty. */
  readonly ownFolder?: string
  /** One side is a link at `path`, and the other the file in its place. */
  readonly isLinkItself?: true
}

/** Everything about one write, as the journal and the history hold it. */
export interface Transaction {
  /** Lets recovery tell whether the history already has this write. */
  readonly token: string
  readonly at: string
  readonly summary: string
  readonly undoes: number | null
  readonly steps: readonly Step[]
}
