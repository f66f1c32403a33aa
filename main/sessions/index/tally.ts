/** Adds up one session file, line by line, in a form that can be stored and taken up again. */
import { plainPath } from '../../platform/spelling.ts'
import type { Line } from '../lines.ts'
import {
  enter,
  fieldsOf,
  isTurnStart,
  LABELS_FIELD,
  labelsOf,
  listOf,
  newLedger,
  parseFields,
  parseRecord,
  refOf,
  SELECTED_SKILL_LABEL,
  stringOf,
  subjectOf,
  toolNameOf,
  wasPatchApplied,
  type Fields,
  type Ledger,
  type SessionRecord,
} from '../records.ts'
import { looksWhole, skim, type Head } from './skim.ts'
import type { SessionSummary, Sighting } from '../types.ts'
import { namedSkill, skillsRead, toolsInScript } from './uses.ts'

export const COUNTS = [
  'inputTokens',
  'cachedTokens',
  'outputTokens',
  'turns',
  'requests',
  'compactions',
  'patches',
  'damagedLines',
] as const

type Origin = Pick<SessionSummary, 'project' | 'client' | 'codexVersion' | 'parent'>

export interface Tally {
  readonly ledger: Ledger
  readonly counts: Record<(typeof COUNTS)[number], number>
  origin: Origin | null
  model: string | null
  cwd: string | null
  startedAt: string | null
  updatedAt: string | null
  /** Where the user's first message is. */
  titleOffset: number | null
  /** Older versions mark a turn only by the user's message. */
  marksTurns: boolean
  /** The layers that open a session, or follow a compaction, have been sent. */
  hasOpened: boolean
}

export type Seen = Pick<Sighting, 'kind' | 'name' | 'at' | 'ref' | 'isGuess'>

export interface Reading {
  readonly tally: Tally
  readonly rollout: string
  readonly userHome: string
  readonly see: (seen: Seen) => void
}

/** Kinds of record that add nothing to a tally. Any other is parsed, unknown ones included. */
const SKIPPED = new Set([
  ...['assistant', 'reasoning', 'function_call_output', 'custom_tool_call_output'],
  ...['tool_search_output', 'world_state', 'thread_settings_applied', 'task_complete'],
  ...['agent_message', 'agent_reasoning', 'exec_command_end', 'mcp_tool_call_end'],
  ...['AgentMessage', 'Reasoning', 'CommandExecution', 'McpToolCall', 'ghost_snapshot'],
])
const STAND_INS = new Map<string, Omit<SessionRecord, 'timestamp'>>([
  ['compacted', { type: 'compacted', payload: {} }],
  ['additional_tools', { type: 'response_item', payload: { type: 'additional_tools' } }],
  ['FileChange', { type: 'event_msg', payload: { type: 'FileChange', status: 'completed' } }],
])
// Quotes within a patch are escaped, so this can only be the record's own field.
const APPLIED = Buffer.from('"status":"completed"')
const LABELS_START = Buffer.from(`"${LABELS_FIELD}":`)
const CATALOG_LABEL = 'host_skills.instructions'

export function newTally(): Tally {
  return {
    ledger: newLedger(),
    counts: Object.fromEntries(COUNTS.map((name) => [name, 0])) as Tally['counts'],
    origin: null,
    model: null,
    cwd: null,
    startedAt: null,
    updatedAt: null,
    titleOffset: null,
    marksTurns: false,
    hasOpened: false,
  }
}

export function addLine(reading: Reading, { bytes, offset }: Line): void {
  const { tally } = reading
  const head = bytes && skim(bytes)
  const isSpare = head?.kind === 'token_count' && tally.ledger.hasUsageRecords
  if (head && (isSpare || SKIPPED.has(head.kind)) && looksWhole(bytes)) {
    tally.updatedAt = head.timestamp
    return
  }
  const record = (head && standIn(head, bytes)) ?? parseRecord(bytes)
  if (record === null) tally.counts.damagedLines++
  else addRecord(reading, record, offset)
}

/** For a large record of which only the presence matters, a small one that says as much. */
function standIn({ kind, timestamp }: Head, bytes: Buffer): SessionRecord | null {
  const gist = kind === 'developer' ? labelsAlone(bytes) : STAND_INS.get(kind)
  if (gist === undefined || !looksWhole(bytes)) return null
  if (kind === 'FileChange' && bytes.lastIndexOf(APPLIED) === -1) return null
  return { type: gist.type, timestamp, payload: gist.payload }
}

/** Layers are most of a short session. Their labels come last, and are all that a tally needs. */
function labelsAlone(bytes: Buffer): Omit<SessionRecord, 'timestamp'> | undefined {
  const start = bytes.lastIndexOf(LABELS_START)
  const payload = parseFields(
    start === -1 ? '' : `{${bytes.toString('utf8', start, bytes.length - 1)}`,
  )
  const labels = labelsOf(payload)
  const isEnough = labels.length > 0 && !labels.includes(SELECTED_SKILL_LABEL)
  return isEnough ? { type: 'response_item', payload } : undefined
}

function addRecord(reading: Reading, record: SessionRecord, offset: number): void {
  const { tally } = reading
  const { counts, ledger } = tally
  const { type, timestamp, payload } = record
  const use = enter(ledger, record)
  if (timestamp) {
    tally.startedAt ??= timestamp
    tally.updatedAt = timestamp
  }
  if (use) {
    counts.requests++
    counts.inputTokens += use.inputTokens
    counts.cachedTokens += use.cachedTokens
    counts.outputTokens += use.outputTokens
  } else if (type === 'session_meta') {
    if (tally.origin === null && stringOf(payload.id) === ledger.threadId) {
      tally.origin = originOf(payload)
      tally.cwd = tally.origin.project
      tally.hasOpened = Boolean(payload.history_base)
    }
  } else if (type === 'turn_context') {
    tally.model = stringOf(payload.model) ?? tally.model
    tally.cwd = stringOf(payload.cwd) ?? tally.cwd
    tally.hasOpened = true
  } else if (type === 'compacted') {
    tally.hasOpened = false
    if (!ledger.isCopy) counts.compactions++
  } else if (!ledger.isCopy) {
    if (type === 'event_msg') addEvent(tally, payload, offset)
    // Codex 0.20 writes no events, and its items have no time.
    else if (!timestamp && payload.role === 'user') addUserMessage(tally, offset)
    else addItem(reading, record, offset)
  }
}

function originOf(meta: Fields): Origin {
  const spawn = fieldsOf(fieldsOf(fieldsOf(meta.source).subagent).thread_spawn)
  const spawner = stringOf(meta.parent_thread_id) ?? stringOf(spawn.parent_thread_id)
  const id = spawner ?? stringOf(meta.forked_from_id)
  const cwd = stringOf(meta.cwd)
  return {
    project: cwd && plainPath(cwd),
    client: stringOf(meta.originator),
    codexVersion: stringOf(meta.cli_version),
    parent: id === null ? null : { id, relation: spawner === null ? 'fork' : 'sub-agent' },
  }
}

function addEvent(tally: Tally, event: Fields, offset: number): void {
  const item = subjectOf(event)
  if (isTurnStart(item)) {
    tally.marksTurns = true
    tally.counts.turns++
  } else if (item.type === 'UserMessage' || item.type === 'user_message')
    addUserMessage(tally, offset)
  else if (wasPatchApplied(item)) tally.counts.patches++
}

function addUserMessage(tally: Tally, offset: number): void {
  tally.titleOffset ??= offset
  if (!tally.marksTurns) tally.counts.turns++
}

function addItem(reading: Reading, record: SessionRecord, offset: number): void {
  const { tally, rollout, userHome } = reading
  const { payload: item } = record
  const at = Date.parse(record.timestamp) || 0
  const see = (kind: Seen['kind'], name: string, part = 0, isGuess = false): void =>
    reading.see({ kind, name, at, ref: refOf(rollout, offset, part), isGuess })

  if (item.type === 'additional_tools') return see('layer', 'tools')
  const tool = toolNameOf(item)
  if (tool !== null) {
    for (const name of [tool, ...toolsInScript(item)]) see('tool', name)
    for (const path of skillsRead(item, tally.cwd ?? userHome, userHome))
      see('skill', path, 0, true)
    return
  }
  if (item.role === 'assistant') return
  labelsOf(item).forEach((label, part) => {
    if (typeof label !== 'string' || label === 'unknown' || label.startsWith('user.')) return
    see('layer', label === CATALOG_LABEL && tally.hasOpened ? 'notice.skills' : label, part)
    if (label !== SELECTED_SKILL_LABEL) return
    const path = namedSkill(stringOf(fieldsOf(listOf(item.content)[part]).text) ?? '')
    if (path !== null) see('skill', path, part)
  })
}
