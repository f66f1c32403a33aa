/** What the Sessions view and the `sessions` command show. Times are milliseconds since 1970. */

/** L1A is made only by a person's approval, and L3 only by a review that finds no source. */
export type SourceClass = 'L0' | 'L1' | 'L1A' | 'L2' | 'L2A' | 'L3' | 'unknown'

/** Codex's own counts. Cached tokens are part of the input. */
export interface TokenUse {
  readonly inputTokens: number
  readonly cachedTokens: number
  readonly outputTokens: number
}

/** The figures are of this session's own requests: a fork does not count its parent's again. */
export interface SessionSummary extends TokenUse {
  readonly id: string
  readonly path: string
  /** The folder that it started in. */
  readonly project: string | null
  /** The program that started it, as Codex names it. */
  readonly client: string | null
  readonly codexVersion: string | null
  readonly model: string | null
  readonly startedAt: number
  readonly updatedAt: number
  readonly turns: number
  readonly requests: number
  readonly compactions: number
  readonly patches: number
  readonly fileBytes: number
  readonly damagedLines: number
  readonly isArchived: boolean
  readonly parent: { readonly id: string; readonly relation: 'fork' | 'sub-agent' } | null
}

export interface SessionList {
  /** Newest first: one page of those that match. */
  readonly sessions: readonly SessionSummary[]
  /** Of all that match. */
  readonly totals: TokenUse & {
    readonly sessions: number
    /** Sessions whose files give no token use, as an old Codex's do. The sums leave them out. */
    readonly unrecordedSessions: number
    readonly damagedLines: number
  }
  /** Of all that match, by local day as YYYY-MM-DD, oldest first. */
  readonly days: readonly (TokenUse & { readonly day: string; readonly sessions: number })[]
  /** Of all sessions, most recently used first. */
  readonly projects: readonly { readonly path: string; readonly sessions: number }[]
  /** Files that could not be read, or not to their end. */
  readonly problems: readonly { readonly path: string; readonly message: string }[]
}

/** What fills the context window. `instructions` are the layers, and whatever updates them. */
export type ItemKind =
  'instructions' | 'user' | 'assistant' | 'reasoning' | 'tool-call' | 'tool-output' | 'summary'

/** One piece of context: a part of a message, a tool call, its output. */
export interface SessionItem {
  /** What `session.text` takes. Unique within the session, inherited history included. */
  readonly ref: string
  /** From 1; 0 for history that a fork inherited. */
  readonly turn: number
  readonly kind: ItemKind
  /** Codex's label, a tool's name, or the item's type. */
  readonly label: string
  readonly name: string
  readonly class: SourceClass
  readonly bytes: number
}

export interface CacheDrop {
  /** Tokens that the request before had sent, and that were not served from the cache. */
  readonly lostTokens: number
  readonly cause: 'compaction' | 'model' | 'layer' | 'idle' | 'unknown'
  /** The labels that changed, for `layer`. */
  readonly layers: readonly string[]
  readonly explanation: string
}

/** The figures are sums over the turn's requests. */
export interface Turn extends TokenUse {
  readonly number: number
  readonly id: string | null
  readonly at: number
  readonly model: string | null
  readonly requests: number
  /** Codex's count for the turn's last request: how full the window was. */
  readonly contextTokens: number
  /** The context at the turn's end. */
  readonly bytesByKind: Readonly<Record<ItemKind, number>>
  readonly compactions: number
  readonly drop: CacheDrop | null
  /** Null for a turn that finished, or is still running. */
  readonly ending: 'interrupted' | 'failed' | null
  readonly items: number
}

export interface LayerComparison {
  readonly label: string
  readonly name: string
  /** `unobserved`: one side cannot show this layer, so its absence there means nothing. */
  readonly status: 'same' | 'changed' | 'added' | 'removed' | 'unobserved'
  readonly before: { readonly bytes: number; readonly tokens: number } | null
  readonly after: { readonly bytes: number; readonly tokens: number } | null
  /** A unified diff; empty when `same` or `unobserved`. */
  readonly diff: string
}

export interface ComparedSide {
  /** Null for today's stack. */
  readonly id: string | null
  readonly at: number
  readonly codexVersion: string | null
  readonly model: string | null
}

export interface Comparison {
  readonly before: ComparedSide
  readonly after: ComparedSide
  readonly layers: readonly LayerComparison[]
  /** What the two sides cannot show alike, a sentence each. */
  readonly notes: readonly string[]
}

/** The newest time that something turned up in a session. */
export interface Sighting {
  readonly kind: 'layer' | 'skill' | 'tool'
  /** A layer's label; the absolute path of a SKILL.md; a tool, as `namespace.name` if it has one. */
  readonly name: string
  readonly sessionId: string
  readonly at: number
  /** What `session.text` takes. */
  readonly ref: string
  /** In how many sessions since the time that was asked for. */
  readonly sessions: number
  /** Only for a skill: it was never named, but a command read its SKILL.md. */
  readonly isGuess: boolean
}

export interface Sightings {
  readonly sightings: readonly Sighting[]
  /** Null with no sessions. Nothing can be called unused for longer than they reach back. */
  readonly firstSessionAt: number | null
  /** How many sessions were active since the time that was asked for. */
  readonly sessions: number
}
