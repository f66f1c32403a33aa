/** What the Provenance view and the `provenance` command show. */
import type { SourceClass } from '../sessions/types.ts'

export type ProvenanceRule = 'conversation' | 'instructions' | 'residue' | 'unsupported-claim'

/** A stretch of text, with the part that matters marked by offsets into it. */
export interface Excerpt {
  readonly text: string
  readonly marks: readonly { readonly from: number; readonly to: number }[]
}

export interface Source {
  /** Such as "Your message in turn 2" or "AGENTS.md". */
  readonly name: string
  readonly class: SourceClass
  readonly turn: number | null
  /** The session's item, if it is one. */
  readonly ref: string | null
  readonly excerpt: Excerpt
}

/** Added lines that have one origin. */
export interface Passage {
  /** Relative to the review's root, with forward slashes; absolute when outside it. */
  readonly path: string
  readonly line: number
  readonly endLine: number
  /** The turn that wrote it; null when no session did. */
  readonly turn: number | null
  readonly added: Excerpt
  /** Null is "no source found". */
  readonly source: Source | null
  readonly class: SourceClass
  readonly reason: string
}

export interface ProvenanceFinding extends Passage {
  readonly rule: ProvenanceRule
  /** A hash of the file's content that an approval is bound to. */
  readonly contentHash: string
  /** Unique in the review, and the same for as long as file, content, turn and passage are. */
  readonly id: string
}

export interface Approved extends ProvenanceFinding {
  readonly approvedAt: number
  /** What it was before a person made it L1A. */
  readonly formerClass: SourceClass
}

export interface ReviewedFile {
  readonly path: string
  readonly addedLines: number
  /** Why it was not reviewed, such as being binary or too large. */
  readonly skipped: string | null
  /** It was skipped although it may have new text, which fails a check. */
  readonly hasUnreadText: boolean
}

export interface Review {
  readonly root: string
  /** What was reviewed, in a few words. */
  readonly subject: string
  readonly sessionId: string | null
  readonly files: readonly ReviewedFile[]
  readonly addedLines: number
  readonly findings: readonly ProvenanceFinding[]
  readonly approved: readonly Approved[]
  /** Text with a source that makes it fine: evidence, or what the user asked for. */
  readonly traced: readonly Passage[]
  /** How much care the change calls for: A mechanical, B reorganised evidence, C a decision. */
  readonly mode: 'A' | 'B' | 'C'
  /** What this review could not check, a sentence each. */
  readonly notes: readonly string[]
}

/** A review before any approval is taken into account. */
export type Findings = Omit<Review, 'approved' | 'mode'>

export interface Guard {
  readonly layer: 'absent' | 'off' | 'on'
  /** `stale`: it starts a copy of this app that is no longer there. */
  readonly hook: 'absent' | 'stale' | 'untrusted' | 'trusted'
  readonly hookPath: string
}
