/** What `trace` takes and gives. */
import type { Entry } from '../../sessions/transcript/entries.ts'
import type { Passage, ProvenanceRule } from '../types.ts'

export interface AddedLine {
  /** From 1, in the file after the change. */
  readonly line: number
  /** Without its line end. */
  readonly text: string
  /** The turn that wrote it, if that is known. */
  readonly turn: number | null
}

export interface ChangedFile {
  /** Relative to the root, with forward slashes; absolute when outside it. */
  readonly path: string
  /** In the order they were written: neighbours in the file are neighbours here. */
  readonly added: readonly AddedLine[]
  /** A deleted file belongs here too, so that text which moved out of it is known. */
  readonly removed: readonly string[]
}

export interface Instructions {
  /** Such as "AGENTS.md" or "Custom layer: Style". */
  readonly name: string
  readonly class: 'L2' | 'L2A'
  readonly text: string
}

/** The project as it is after the change. */
export interface ProjectFiles {
  /** Relative to the root, with forward slashes. */
  paths(): Promise<readonly string[]>
  /** Null for what is absent, too large or not text. */
  read(path: string): Promise<string | null>
}

export interface TraceInput {
  readonly files: readonly ChangedFile[]
  /** Read once, to the end. Null without a session. */
  readonly entries: AsyncIterable<Entry> | null
  /** The instructions on disk. A session brings its own, so leave this empty with one. */
  readonly instructions: readonly Instructions[]
  /** `projectOnDisk(root)`, from project-files.ts. */
  readonly project: ProjectFiles
}

export interface Flagged extends Passage {
  readonly rule: ProvenanceRule
}

/** Both lists are in the order of the files, then by line. */
export interface Trace {
  readonly findings: readonly Flagged[]
  readonly traced: readonly Passage[]
  /** The files that were left out, because the change has too much text. */
  readonly untraced: readonly string[]
  /** What could not be checked, a sentence each. */
  readonly notes: readonly string[]
}
