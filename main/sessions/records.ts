/** What a line of a session's file means, for the index and the transcript alike. */
import { parseJson } from '../platform/json.ts'
import type { TokenUse } from './types.ts'

const TYPE_KEY = Buffer.from('"type"')
/** Codex 0.20 opens a file with a bare header, and notes its state between the items. */
const OLD_UNTYPED = /^\{"(?:record_type":"state"|id":"[\da-f-]{36}","timestamp":)/
/** Its items stand alone, with no record around them and no time. */
const OLD_ITEMS = new Set<unknown>([
  'message',
  'reasoning',
  'function_call',
  'function_call_output',
  'local_shell_call',
])
const OLD_HEAD_BYTES = 64
const OPENING_BRACE = 0x7b

export type Fields = Readonly<Record<string, unknown>>

export interface SessionRecord {
  readonly type: string
  readonly timestamp: string
  readonly payload: Fields
}

export const LABELS_FIELD = 'internal_chat_message_metadata_passthrough'
export const SELECTED_SKILL_LABEL = 'skills.selected_skill_instructions'

// Codex writes a copy in one burst, and no model answers this quickly.
const COPY_PAUSE_MS = 1000

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {}
}

export function stringOf(value: unknown): string | null {
  return typeof value === 'string' ? value : null
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : []
}

/** Null for a damaged line. */
export function parseRecord(bytes: Buffer | null): SessionRecord | null {
  // A failed parse is slow, and garbage can be millions of short lines.
  if (bytes === null || !(bytes.includes(TYPE_KEY) || isOldUntyped(bytes))) return null
  try {
    const fields = fieldsOf(parseJson(bytes.toString(), 'A line'))
    const { type } = fields
    const timestamp = stringOf(fields.timestamp) ?? ''
    if (OLD_ITEMS.has(type)) return { type: 'response_item', timestamp, payload: fields }
    if (typeof type === 'string') return { type, timestamp, payload: fieldsOf(fields.payload) }
    if (!isOldUntyped(bytes)) return null
    return { type: stringOf(fields.record_type) ?? 'session_meta', timestamp, payload: fields }
  } catch {
    return null
  }
}

function isOldUntyped(bytes: Buffer): boolean {
  return bytes[0] === OPENING_BRACE && OLD_UNTYPED.test(bytes.toString('latin1', 0, OLD_HEAD_BYTES))
}

/** Names a part of the record at `offset` in the file with this rollout id. */
export function refOf(rollout: string, offset: number, part: number): string {
  return `${rollout}:${offset}:${part}`
}

/** Codex's label for each part of a message. */
export function labelsOf(message: Fields): readonly unknown[] {
  return listOf(fieldsOf(message[LABELS_FIELD]).content_item_kinds)
}

/** What an event tells of. Newer versions wrap it in an item. */
export function subjectOf(event: Fields): Fields {
  return event.type === 'item_completed' ? fieldsOf(event.item) : event
}

export function isTurnStart({ type }: Fields): boolean {
  return type === 'task_started' || type === 'turn_started'
}

/** Null if the subject is no patch. One that failed or was declined did nothing. */
export function wasPatchApplied({ type, status, success }: Fields): boolean | null {
  if (type !== 'FileChange' && type !== 'patch_apply_end') return null
  return Boolean(success ?? status === 'completed')
}

/** What the records so far say about those that follow. Plain data, so that it can be stored. */
export interface Ledger {
  threadId: string | null
  /** The records are a parent's, copied into this file. */
  isCopy: boolean
  /** Null once the copy's turns have ids that tell their age. */
  lastCopiedAt: number | null
  hasUsageRecords: boolean
  lastCountedTotal: number
}

export function newLedger(): Ledger {
  return {
    threadId: null,
    isCopy: false,
    lastCopiedAt: null,
    hasUsageRecords: false,
    lastCountedTotal: 0,
  }
}

/**
 * Takes a file's records in order, and keeps `isCopy` up to date. Gives a request's tokens at the
 * one record that counts them. That is `token_usage_record` where Codex writes it, because
 * `token_count` leaves out compactions, and repeats itself when only the rate limits change.
 */
export function enter(ledger: Ledger, record: SessionRecord): TokenUse | null {
  followCopy(ledger, record)
  const { type, payload } = record
  if (type === 'token_usage_record') {
    if (ledger.isCopy) return null
    ledger.hasUsageRecords = true
    return tokenUseOf(payload.usage)
  }
  if (payload.type !== 'token_count' || !payload.info || ledger.hasUsageRecords) return null
  const info = fieldsOf(payload.info)
  const total = tokenUseOf(info.total_token_usage).inputTokens
  const use = tokenUseOf(info.last_token_usage)
  const isNew = total !== ledger.lastCountedTotal && use.inputTokens > 0
  ledger.lastCountedTotal = total
  return isNew && !ledger.isCopy ? use : null
}

function followCopy(ledger: Ledger, { type, timestamp, payload }: SessionRecord): void {
  if (type === 'session_meta') {
    const isFirst = ledger.threadId === null
    ledger.threadId ??= stringOf(payload.id)
    const announcesCopy = isFirst && Boolean(payload.forked_from_id) && !payload.history_base
    if (!announcesCopy && stringOf(payload.id) === ledger.threadId) return
    ledger.isCopy = true
    ledger.lastCopiedAt = Date.parse(timestamp) || null
    return
  }
  if (!ledger.isCopy) return
  // Copies get new timestamps, but their ids still say when each turn began.
  const [turn, thread] = [payload.turn_id, ledger.threadId].map(timeInId)
  if (turn && thread) {
    ledger.isCopy = turn < thread
    ledger.lastCopiedAt = null
  } else if (ledger.lastCopiedAt !== null) {
    const at = Date.parse(timestamp) || ledger.lastCopiedAt
    ledger.isCopy = at - ledger.lastCopiedAt < COPY_PAUSE_MS
    ledger.lastCopiedAt = at
  }
}

/** A version 7 UUID starts with its time. */
function timeInId(id: unknown): string | undefined {
  return /^[\da-f]{8}-[\da-f]{4}(?=-7)/.exec(stringOf(id) ?? '')?.[0]
}

function tokenUseOf(usage: unknown): TokenUse {
  const count = (name: string): number => {
    const value = fieldsOf(usage)[name]
    return Number.isSafeInteger(value) ? (value as number) : 0
  }
  return {
    inputTokens: count('input_tokens'),
    cachedTokens: count('cached_input_tokens'),
    outputTokens: count('output_tokens'),
  }
}

/** The tool that an item calls, as `namespace.name` if it has one. Null if it is no call. */
export function toolNameOf({ type, name, namespace }: Fields): string | null {
  if (typeof type !== 'string' || !type.endsWith('_call')) return null
  if (typeof name !== 'string') return type.slice(0, -'_call'.length)
  const group = stringOf(namespace)?.replace(/__$/, '')
  return group && group !== 'functions' ? `${group}.${name}` : withNamespace(name)
}

/** Scripts and older versions spell `web.run` as `web__run`, and MCP tools `mcp__server__tool`. */
export function withNamespace(flatName: string): string {
  return flatName.replace(/^((?:mcp__)?.+?)__(?=.)/, '$1.')
}

/** Empty for text that is not a JSON object. */
export function parseFields(json: string): Fields {
  try {
    return json.startsWith('{') ? (parseJson(json, 'A field') as Fields) : {}
  } catch {
    return {}
  }
}

/** Null for what `refOf` did not make. */
export function parseRef(ref: string): { rollout: string; offset: number; part: number } | null {
  const [, rollout, offset, part] = /^(.+):(\d{1,15}):(\d{1,9})$/.exec(ref) ?? []
  return rollout ? { rollout, offset: Number(offset), part: Number(part) } : null
}
