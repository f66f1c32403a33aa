/** Paths use `/` and are relative to `Audit.root` (`.` is the root), but the global file's is absolute. */
import type { Cut } from '../agents-md/cut.ts'

/**
 * `never`: none of it arrives. `empty`: there is only white space, or no file, to deliver.
 * A folder has the status of its nearest file with text, but is `cut` if an earlier file lost bytes.
 */
export type Delivery = 'whole' | 'cut' | 'never' | 'empty'

/** One file of a chain, as a session that starts in one folder gets it. */
export interface ChainFile {
  readonly path: string
  readonly status: Delivery
  readonly diskBytes: number
  readonly deliveredBytes: number
  /** Of the delivered part; null unless tokens were asked for. */
  readonly tokens: number | null
}

/** What a session gets when it starts in this folder. */
export interface AuditFolder {
  readonly path: string
  /** Where its chain begins: not `.` inside a nested repository. */
  readonly root: string
  readonly status: Delivery
  /** `project_doc_max_bytes` here. */
  readonly capBytes: number
  /** The smallest cap at which the whole chain arrives. */
  readonly neededBytes: number
  /** Cap less needed: negative when the chain is over. */
  readonly headroomBytes: number
  /** The sum of its files, without the blank lines that Codex puts between them for free. */
  readonly deliveredBytes: number
  /** Why no project file arrives here, whatever the cap. */
  readonly blockedBy: 'untrusted' | 'unreadable' | 'broken-config' | null
  /** From the root down. The global file is not among them. */
  readonly files: readonly ChainFile[]
}

export type AuditRule =
  | 'cut'
  | 'over-cap'
  | 'low-headroom'
  | 'untrusted-project'
  | 'ignored-config'
  | 'broken-config'
  | 'hidden-by-override'
  | 'hidden-fallback'
  | 'above-root'
  | 'wrong-case'
  | 'empty-file'
  | 'claude-md'
  | 'claude-rules'
  | 'cursor-rules'
  | 'copilot-instructions'
  | 'inert-import'
  | 'repeated-text'
  | 'link-loop'
  | 'broken-link'
  | 'outside-link'
  | 'not-a-file'
  | 'unreadable'
  | 'huge-file'
  | 'not-text'
  | 'codex-disagrees'

/** Input for `audit.fix`. Its cost is measured in `folder`. */
export type AuditFix =
  | { readonly kind: 'raise-cap'; readonly folder: string; readonly bytes: number }
  | { readonly kind: 'add-fallback'; readonly folder: string; readonly name: string }

export interface AuditFinding {
  readonly rule: AuditRule
  /** `error`: instructions are lost, and `--check` fails. `warning`: perhaps intended. */
  readonly severity: 'error' | 'warning' | 'note'
  /** The file, or the folder that cannot be read. Give it to `audit.open` with line and column. */
  readonly path: string
  readonly line: number | null
  readonly column: number | null
  /** A start folder that shows it, for `audit.folder`. */
  readonly folder: string
  /** The cause and the next step in plain words. It names paths, and never quotes a file. */
  readonly message: string
  readonly fixes: readonly AuditFix[]
}

export interface Audit {
  readonly source: 'predicted'
  /** Absolute: the project's root, or the start folder when there is none. */
  readonly root: string
  readonly start: string
  /** The start folder's entry in `[projects]`. With none, AGENTS.md loads and `.codex` does not. */
  readonly trust: 'trusted' | 'untrusted' | null
  /** From the Codex home: trimmed, sent first everywhere, and outside the cap. */
  readonly global: ChainFile | null
  /** The start folder first, then each below it that holds an instruction file; parents first. */
  readonly folders: readonly AuditFolder[]
  /** SHA-256 of each file in a chain, by path; null when it is too large, unreadable or outside the project. */
  readonly hashes: readonly { readonly path: string; readonly sha256: string | null }[]
  /** Errors first. */
  readonly findings: readonly AuditFinding[]
  readonly scanned: { readonly folders: number; readonly files: number }
}

export interface FileDetail extends ChainFile {
  /** The file as text, lost part included; only its start when `isTextComplete` is false. */
  readonly text: string
  readonly isTextComplete: boolean
  /** For a link out of the project, where it leads. Its text, cut and headings are withheld. */
  readonly outsideTarget: string | null
  /** Only for status `cut`. */
  readonly cut: Cut | null
  /** The Markdown headings that do not arrive whole. */
  readonly lostHeadings: readonly {
    readonly line: number
    readonly level: number
    readonly text: string
  }[]
}

export interface FolderDetail extends AuditFolder {
  readonly source: 'predicted'
  readonly files: readonly FileDetail[]
  readonly global: FileDetail | null
  /** Absolute path of the config file that sets the cap; null for Codex's default. */
  readonly capSetBy: string | null
}

/** What real Codex sent for one folder. Where it differs from the prediction, Codex is right. */
export interface Confirmation {
  readonly source: 'measured'
  readonly folder: string
  readonly codexVersion: string
  readonly agrees: boolean
  /** The whole AGENTS.md layer, wrapper and global file included; empty when there is none. */
  readonly text: string
  readonly bytes: number
  readonly tokens: number
  readonly predictedText: string
  readonly predictedBytes: number
  /** The string offset at which the two texts part; null when they agree. */
  readonly differsAt: number | null
  /** The predicted chain with the bytes of each file that are in Codex's text. */
  readonly files: readonly ChainFile[]
}

/** Where a fix is written, and whether Codex will heed it. */
export interface FixPlace {
  readonly scope: 'user' | 'project'
  /** Absolute path of the config file. */
  readonly path: string
  /** False when Codex would ignore that file here, or another outranks it. */
  readonly takesEffect: boolean
  /** Sentences to show beside the diff: why it has no effect, or what it overrides. */
  readonly remarks: readonly string[]
}
