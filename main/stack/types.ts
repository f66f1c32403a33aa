/** What the Prompt and Features views and the `stack` command show. */
import type { SourceClass } from '../sessions/types.ts'

/** Which prompt to look at. `null` means the global home, the configured model, no profile. */
export interface Target {
  readonly project: string | null
  readonly model: string | null
  readonly profile: string | null
}

export interface Size {
  readonly bytes: number
  readonly tokens: number
}

/** Layers of one family share one colour everywhere. */
export type Family =
  'tools' | 'base' | 'custom' | 'skills' | 'rules' | 'agents' | 'project' | 'context' | 'other'

/** A boolean in config.toml. */
export interface Toggle {
  /** What `set` takes, such as `skills` or `features.memories`. */
  readonly id: string
  readonly key: string
  /** What Codex does when no config sets the key. */
  readonly byDefault: boolean
  /** What the user's config.toml holds: null when the key is not set there. */
  readonly inFile: boolean | null
  readonly effective: boolean
  /** Where its switch stands. A switch edits config.toml, so this ignores what outranks that. */
  readonly isOn: boolean
  /** The layer that decides `effective`, when it is neither config.toml nor the default. */
  readonly decidedBy: Origin | null
  /** Why the file's value cannot be read or changed, such as an array in the key's place. */
  readonly problem: string | null
}

export interface Origin {
  readonly layer: 'system' | 'profile' | 'project' | 'managed'
  /** A file's path, or the name of a policy. */
  readonly source: string
  /** True when it outranks config.toml, so that a switch here changes nothing for this target. */
  readonly overrides: boolean
}

/** What can be done about a layer. */
export type Control =
  | { readonly kind: 'switch'; readonly toggle: Toggle }
  | { readonly kind: 'feature'; readonly flag: string }
  | { readonly kind: 'always-on' }
  | { readonly kind: 'on-change' }
  | { readonly kind: 'extension' }
  | { readonly kind: 'account' }
  | { readonly kind: 'your-text' }

/** One tool of the tool definitions. */
export interface Tool extends Size {
  readonly name: string
  readonly namespace: string | null
  /** Exactly what is sent: compact JSON, or for a nested tool its section of the description. */
  readonly text: string
  /** Tools that are described inside this one, as in `exec`. Their sizes are part of its size. */
  readonly nested: readonly Tool[]
}

export interface Sent extends Size {
  readonly state: 'sent'
  /** `predicted` only for a base prompt that was read from the model catalog. */
  readonly source: 'measured' | 'predicted'
  /** Its place in the request, from 1; null when it was not measured. */
  readonly position: number | null
  readonly role: string
  readonly text: string
  /** Only the `tools` layer has any. */
  readonly tools: readonly Tool[]
}

export type AbsenceReason =
  | 'empty-file'
  | 'switched-off'
  | 'not-used-by-model'
  | 'only-on-change'
  | 'needs-account'
  | 'unexpanded-template'
  | 'could-not-be-read'
  | 'nothing-to-send'
  | 'not-run'

export interface Absent {
  readonly state: 'absent'
  /** `unobserved`: it may well be sent, but a measurement cannot see it. */
  readonly source: 'measured' | 'unobserved'
  readonly reason: AbsenceReason
  /** The reason in two or three words. */
  readonly label: string
  /** The reason in a sentence or two. */
  readonly explanation: string
  readonly path: string | null
}

export interface Row {
  /** Unique among the rows: `id`, with a suffix when Codex sends one label twice. */
  readonly rowId: string
  /** Codex's own label, or `tools`. */
  readonly id: string
  readonly name: string
  readonly description: string
  readonly family: Family
  readonly class: SourceClass
  /** The config key that governs it. */
  readonly key: string | null
  readonly control: Control
  readonly content: Sent | Absent
}

export interface Problem {
  readonly code: string
  readonly message: string
}

export interface Totals extends Size {
  readonly model: string
  readonly windowTokens: number
  /** `predicted` when the model is not in the catalog and Codex's fallback window is assumed. */
  readonly windowSource: 'measured' | 'predicted'
  readonly tokenizer: 'o200k_base'
  /** `prompt-input` is the fallback, and a lower bound. */
  readonly method: 'dry-run' | 'prompt-input'
  readonly measuredAt: number
  /** From before the latest change to its inputs; a current one is on its way. */
  readonly outdated: boolean
}

export interface Stack {
  readonly target: Target
  readonly codex: { readonly path: string; readonly version: string } | null
  readonly config: { readonly path: string; readonly revision: string | null }
  /** Null when nothing was measured: see `problem`, or wait for the measurement. */
  readonly totals: Totals | null
  /**
   * Why there is no measurement, or no whole one. Codes: codex-missing, config-refused,
   * invalid-toml, probe-timeout, probe-crashed, probe-garbled, and those of unreadable files.
   */
  readonly problem: Problem | null
  /** The layers sent, in request order, then those that were not. Switches work without totals. */
  readonly rows: readonly Row[]
  /** Enabled MCP servers. Their tools count only when the user asked to start them. */
  readonly mcp: { readonly servers: readonly string[]; readonly started: boolean }
  /** Limits of this measurement, a sentence each. */
  readonly notes: readonly string[]
  readonly models: readonly { readonly slug: string; readonly name: string }[]
  readonly profiles: readonly string[]
}

export interface Feature {
  readonly flag: string
  readonly name: string
  readonly description: string
  readonly family: Family
  readonly stage: 'stable' | 'experimental' | 'under development' | 'deprecated'
  readonly toggle: Toggle
}

export interface FeatureList {
  readonly revision: string | null
  /** The flags that shape the prompt and that the installed Codex knows. */
  readonly features: readonly Feature[]
  readonly problem: Problem | null
}

/** The measured difference between two prompts: after minus before. */
export interface Difference extends Size {
  readonly layers: readonly (Size & { readonly id: string; readonly name: string })[]
}
