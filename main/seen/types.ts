/** What real sessions add to the Prompt, Skills and Hooks views. None of it is in a total. */
import type { Row, Size } from '../stack/types.ts'

export interface Occasion {
  readonly sessionId: string
  readonly at: number
  /** The program that started the session, as Codex names it. */
  readonly client: string | null
}

export interface SeenText extends Occasion, Size {
  readonly text: string
}

export interface SeenPrompt {
  /** By a row's `id`: the newest time that a session had what the measurement cannot see. */
  readonly texts: Readonly<Record<string, SeenText>>
  /** For labels that the stack has no row for. */
  readonly rows: readonly Row[]
}

export interface HookContext extends SeenText {
  /** The events that its place in the session allows; none when the place says nothing. */
  readonly events: readonly string[]
  /** How often this text came at such a place. The other fields are of the newest time. */
  readonly times: number
  /** Set when Codex cut it: the size of the hook's output, in Codex's own tokens. */
  readonly cutFromTokens: number | null
}

export interface HookContexts {
  /** Newest first. */
  readonly contexts: readonly HookContext[]
  /** How many recent sessions were read. */
  readonly sessions: number
}

export interface SkillUse {
  readonly lastUse: {
    readonly sessionId: string
    readonly at: number
    /** Nobody named it, but a command read its SKILL.md. */
    readonly isGuess: boolean
  } | null
  readonly isUnused: boolean
  /** Why a skill with no recent use is still not called unused. */
  readonly doubt: string | null
}

export interface SkillUses {
  /** By a skill's path. */
  readonly uses: Readonly<Record<string, SkillUse>>
  /** How long a skill must go without use. */
  readonly days: number
  /** `cost` is what they take of the catalog's budget. */
  readonly unused: { readonly paths: readonly string[]; readonly cost: number }
}

/** Sessions of one client that lacked the same things for the same reason. */
export interface Miss {
  readonly key: 'developer_instructions' | 'model_instructions_file'
  /** The layers, or the variant. */
  readonly lacked: readonly { readonly id: string; readonly title: string }[]
  readonly client: string | null
  /** Newest first. */
  readonly sessionIds: readonly string[]
  /** The profile or project config whose value they had instead. */
  readonly replacedBy: string | null
  /** What happened, and its cause as far as that is known. */
  readonly summary: string
  readonly cause: string
}

export interface SeenDelivery {
  /** How many sessions could be held against today's layers or variant. */
  readonly sessions: number
  readonly misses: readonly Miss[]
}
