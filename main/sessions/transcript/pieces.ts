/** The pieces of context in one record, as far as the record alone can tell. */
import { BASE_PROMPT, labelByTag, TOOLS } from '../../codex/request.ts'
import { classOfLabel } from '../classes.ts'
import type { ContextEntry } from './entries.ts'
import {
  fieldsOf,
  labelsOf,
  listOf,
  parseFields,
  SELECTED_SKILL_LABEL,
  stringOf,
  toolNameOf,
  type Fields,
  type SessionRecord,
} from '../records.ts'
import type { ItemKind, SourceClass } from '../types.ts'

export type Piece = Omit<ContextEntry, 'type' | 'ref' | 'turn' | 'isRetained'>

const AGENT_MESSAGE = 'agent_message'
const SUMMARY = 'compaction.summary'
const MAX_LABEL_LENGTH = 200

/** Codex sends these as messages, but they are no instructions. */
const KIND_OF_LABEL = new Map<string, ItemKind>([
  [SUMMARY, 'summary'],
  ['shell.user_command', 'tool-output'],
  ['unlabelled.user_action', 'assistant'],
])
const OF_ONE_TURN = /^(?:hooks\.|current_time\.)|\.turn_aborted$/

export function piecesOf({ type, payload }: SessionRecord): Piece[] {
  if (type === 'response_item') return piecesOfItem(payload)
  if (type === 'compacted') return retainedPieces(payload)
  const base = type === 'session_meta' && stringOf(fieldsOf(payload.base_instructions).text)
  return base ? [piece('instructions', BASE_PROMPT, 'L2', base, { role: 'system' })] : []
}

export function isUnlabelled({ label }: Pick<Piece, 'label'>): boolean {
  return label.startsWith('unlabelled.')
}

/** The base prompt of a file whose history does not hold it. */
export function isFromHeader({ role, label }: Pick<Piece, 'role' | 'label'>): boolean {
  return role === 'system' && label === BASE_PROMPT
}

/** Hook context, a selected skill and the like belong to their turn, and update nothing before it. */
export function isLayer({ kind, label }: Pick<Piece, 'kind' | 'label'>): boolean {
  return kind === 'instructions' && label !== SELECTED_SKILL_LABEL && !OF_ONE_TURN.test(label)
}

function piece(
  kind: ItemKind,
  label: string,
  source: SourceClass,
  text: string,
  more: Partial<Piece> = {},
): Piece {
  const bytes = Buffer.byteLength(text)
  label = label.slice(0, MAX_LABEL_LENGTH)
  return { kind, label, class: source, text, bytes, role: null, callId: null, ...more }
}

function retainedPieces({ message, replacement_history }: Fields): Piece[] {
  const kept = listOf(replacement_history).flatMap((item) => piecesOfItem(fieldsOf(item)))
  const text = stringOf(message)
  if (!text) return kept
  // A summary that Codex made itself is kept as if the user had said it.
  const summary = piece('summary', SUMMARY, 'L1', text)
  const at = kept.findIndex((each) => each.text === text)
  return kept.length === 0 ? [summary] : at === -1 ? kept : kept.with(at, summary)
}

function piecesOfItem(item: Fields): Piece[] {
  const type = stringOf(item.type) ?? 'unknown'
  if (type === 'message') return messagePieces(item)
  if (type === 'additional_tools') {
    const text = JSON.stringify(listOf(item.tools))
    return [piece('instructions', TOOLS, 'L2', text, { role: 'developer' })]
  }
  // A task from another agent is a model's words: neither evidence nor a person's request.
  if (type === AGENT_MESSAGE) return [sealed('assistant', type, item, item.content)]
  if (type === 'reasoning') return [sealed('reasoning', type, item, item.summary)]
  if (type.includes('compaction')) return [sealed('summary', SUMMARY, item, [])]
  const callId = stringOf(item.call_id)
  if (type.endsWith('_output')) return [outputPiece(type, item.output ?? item.tools, callId)]
  const name = toolNameOf(item)
  if (name === null) return [piece('tool-output', type, 'unknown', JSON.stringify(item))]
  const input = item.input ?? item.arguments ?? item.action ?? {}
  return [piece('tool-call', name, 'L1', stringOf(input) ?? JSON.stringify(input), { callId })]
}

function messagePieces(message: Fields): Piece[] {
  const role = stringOf(message.role) ?? 'user'
  const labels = labelsOf(message)
  return listOf(message.content).map((part, index) => {
    const text = stringOf(fieldsOf(part).text) ?? ''
    if (role === 'assistant') return piece('assistant', role, 'L1', text, { role })
    const given = stringOf(labels[index])
    const label = given && given !== 'unknown' ? given : labelByTag(text)
    const kind = label.startsWith('user.') ? 'user' : (KIND_OF_LABEL.get(label) ?? 'instructions')
    return piece(kind, label, classOfLabel(label, role), text, { role })
  })
}

/** What is encrypted has no text to show, but still fills the context. */
function sealed(kind: ItemKind, label: string, item: Fields, content: unknown): Piece {
  const parts = [item, ...listOf(content).map(fieldsOf)]
  const text = parts.flatMap((part) => stringOf(part.text) ?? []).join('\n\n')
  const hidden = parts.reduce(
    (sum, part) => sum + (stringOf(part.encrypted_content)?.length ?? 0),
    0,
  )
  return piece(kind, label, 'L1', text, { bytes: Buffer.byteLength(text) + hidden })
}

function outputPiece(type: string, output: unknown, callId: string | null): Piece {
  const texts = (Array.isArray(output) ? listOf(output) : [output ?? '']).map((part) => {
    const fields = fieldsOf(part)
    if (fields.image_url !== undefined) return ''
    return stringOf(part) ?? stringOf(fields.text) ?? JSON.stringify(part)
  })
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0)
  return piece('tool-output', type, 'L0', texts.map(unwrap).join(''), { callId, bytes })
}

/** A command's output often comes inside a JSON object, beside its exit code. */
function unwrap(text: string): string {
  const { output, wall_time_seconds, metadata } = parseFields(text)
  return ((wall_time_seconds ?? metadata) === undefined ? null : stringOf(output)) ?? text
}
