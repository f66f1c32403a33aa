import * as z from 'zod/mini'
import type {
  Comparison,
  SessionItem,
  SessionList,
  SessionSummary,
  Turn,
} from '../../sessions/types.ts'
import type { Family } from '../../stack/types.ts'
import { name, nothing, path } from './fields.ts'

export type * from '../../sessions/types.ts'

const count = z.int().check(z.nonnegative())
const page = { offset: z.optional(count), limit: z.optional(count) }

export const sessionsCalls = {
  'sessions.list': z.strictObject({
    /** Sessions that started in this folder or below it. */
    project: z.nullable(path),
    /** `last`: what the index holds, at once. `current`: after reading what is new. */
    accept: z.enum(['last', 'current']),
    since: z.optional(count),
    until: z.optional(count),
    ...page,
  }),
  'sessions.titles': z.strictObject({ ids: z.array(name).check(z.maxLength(200)) }),
  'sessions.watch': nothing,
  'sessions.rebuild': nothing,

  'session.read': z.strictObject({ id: name }),
  'session.items': z.strictObject({ id: name, turn: count, ...page }),
  'session.text': z.strictObject({ id: name, ref: name }),
  /** A null `after` is today's stack for the project and model of `before`. */
  'session.compare': z.strictObject({ before: name, after: z.nullable(name) }),
}

export interface SeenLayer extends SessionItem {
  readonly family: Family
  readonly tokens: number
}

export interface SessionDetail {
  readonly summary: SessionSummary
  readonly windowTokens: number | null
  /** What came before the user's first word, in order. */
  readonly layers: readonly SeenLayer[]
  readonly turns: readonly Turn[]
  /** What this session's file cannot show, a sentence each. */
  readonly notes: readonly string[]
}

export interface SessionsOutputs {
  /** Announces `progress`, in bytes, while it indexes. */
  'sessions.list': SessionList
  /** By id: its name in Codex, or else the start of its first message. */
  'sessions.titles': Readonly<Record<string, string>>
  /** From now on, announces `sessions` when a session's file is added, grows or goes. */
  'sessions.watch': null
  'sessions.rebuild': null
  'session.read': SessionDetail
  'session.items': readonly SessionItem[]
  'session.text': { readonly text: string; readonly isCut: boolean }
  'session.compare': Comparison
}
