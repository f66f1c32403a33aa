/** Turns a session's records, in order, into entries. */
import { crc32 } from 'node:zlib'
import { BASE_PROMPT, TOOLS } from '../../codex/request.ts'
import type { ContextEntry, Entry } from './entries.ts'
import { isUnlabelled, piecesOf, type Piece } from './pieces.ts'
import {
  fieldsOf,
  isTurnStart,
  listOf,
  refOf,
  stringOf,
  type Fields,
  type SessionRecord,
} from '../records.ts'
import { ToolUse, type OpenCalls } from './tool-use.ts'
import type { TokenUse } from '../types.ts'

export interface Placed {
  readonly record: SessionRecord
  readonly rollout: string
  readonly offset: number
  readonly use: TokenUse | null
  /** False for history that a fork inherited. */
  readonly isOwn: boolean
}

type Base = Piece & Pick<ContextEntry, 'ref'>

/** The sections of Codex's `world_state` that stand for one layer each. */
const LAYER_OF_SECTION = new Map([
  ['top_level_tools', TOOLS],
  ['tools', 'tools.deferred_namespaces'],
  ['agents_md', 'agents_md.instructions'],
  ['host_skills', 'host_skills.instructions'],
  ['permissions', 'permissions.instructions'],
])

/** What the records so far have said. Plain data, so that another thread can go on from it. */
export interface Narration {
  readonly openCalls: OpenCalls
  /** Checksums of what a person typed, which is all that tells it apart where labels are missing. */
  readonly typed: Set<number>
  /** The header's base prompt, until it is known whether the history has its own. */
  base: Base | undefined
  turn: number
  hasTurnEvents: boolean
  hasUserSpoken: boolean
  settings: { readonly model: string | null; readonly cwd: string | null }
  windowTokens: number | null
}

export function newNarration(base: Base | undefined): Narration {
  return {
    openCalls: new Map(),
    typed: new Set(),
    base,
    turn: 0,
    hasTurnEvents: false,
    hasUserSpoken: false,
    settings: { model: null, cwd: null },
    windowTokens: null,
  }
}

export class Narrator {
  readonly #state: Narration
  readonly #tools: ToolUse

  constructor(state: Narration) {
    this.#state = state
    this.#tools = new ToolUse(state.openCalls)
  }

  foresee({ type, payload }: SessionRecord): void {
    if (type !== 'event_msg') return
    const item = fieldsOf(payload.item)
    const parts = item.type === 'UserMessage' ? listOf(item.content).map(fieldsOf) : []
    if (payload.type === 'user_message') parts.push({ text: payload.message })
    for (const { text } of parts) if (typeof text === 'string') this.#state.typed.add(crc32(text))
  }

  *tell(placed: Placed): Generator<Entry> {
    const { record, use, isOwn } = placed
    const { type, payload } = record
    const pieces = type === 'session_meta' ? [] : piecesOf(record).map((each) => this.#known(each))
    const at = Date.parse(record.timestamp) || 0
    if (isOwn && this.#startsTurn(record, pieces, use))
      yield { type: 'turn', turn: ++this.#state.turn, id: stringOf(payload.turn_id), at }
    const turn = isOwn ? this.#state.turn : 0
    if (type === 'compacted') yield { type: 'compaction', turn }
    yield* this.#items(pieces, placed, turn)
    if (this.#takeSettings(record))
      yield {
        type: 'settings',
        turn,
        ...this.#state.settings,
        windowTokens: this.#state.windowTokens,
      }
    if (use && isOwn) yield { type: 'usage', turn, at, ...use }
    if (type === 'world_state' && payload.full === false) {
      const sections = Object.keys(fieldsOf(payload.state))
      const changed = sections.flatMap((section) => LAYER_OF_SECTION.get(section) ?? [])
      yield { type: 'state', turn, changed }
    }
    if (type !== 'event_msg') return
    if (payload.type === 'turn_aborted') yield { type: 'ending', turn, ending: 'interrupted' }
    if (payload.type === 'task_complete' && payload.error)
      yield { type: 'ending', turn, ending: 'failed' }
    if (payload.type === 'thread_rolled_back')
      yield {
        type: 'rollback',
        turn,
        turns: typeof payload.num_turns === 'number' ? payload.num_turns : 0,
      }
    yield* this.#tools.report(payload, { turn, cwd: this.#state.settings.cwd ?? '/' })
  }

  #known(piece: Piece): Piece {
    const isTyped =
      piece.role === 'user' && isUnlabelled(piece) && this.#state.typed.has(crc32(piece.text))
    return isTyped ? { ...piece, kind: 'user', label: 'user.text', class: 'L1' } : piece
  }

  /** In files that do not mark turns, each message from the user starts one. */
  #startsTurn({ type, payload }: SessionRecord, pieces: Piece[], use: TokenUse | null): boolean {
    const isMarked = type === 'event_msg' && isTurnStart(payload)
    const isSpoken = type === 'response_item' && pieces.some(({ kind }) => kind === 'user')
    const starts =
      this.#state.turn === 0
        ? isMarked || pieces.length > 0 || use !== null
        : this.#state.hasTurnEvents
          ? isMarked
          : this.#state.hasUserSpoken && (isMarked || isSpoken)
    this.#state.hasTurnEvents ||= isMarked
    this.#state.hasUserSpoken ||= isSpoken
    return starts
  }

  *#items(pieces: Piece[], { record, rollout, offset }: Placed, turn: number): Generator<Entry> {
    const isRetained = record.type === 'compacted'
    for (const [part, piece] of pieces.entries()) {
      if (this.#state.base && piece.label !== TOOLS) {
        const isInHistory = pieces.some(({ label }) => label === BASE_PROMPT)
        if (!isInHistory) yield { type: 'item', ...this.#state.base, turn, isRetained: false }
        this.#state.base = undefined
      }
      if (piece.kind === 'tool-call' && !isRetained) this.#tools.noteCall(piece)
      const { output, deeds } =
        piece.kind === 'tool-output' && piece.role === null
          ? this.#tools.close(piece, { turn, cwd: this.#state.settings.cwd ?? '/' })
          : { output: piece, deeds: [] }
      yield* deeds
      yield { type: 'item', ...output, ref: refOf(rollout, offset, part), turn, isRetained }
    }
  }

  #takeSettings({ type, payload }: SessionRecord): boolean {
    const window = windowIn(payload)
    if (window !== null && window !== this.#state.windowTokens) this.#state.windowTokens = window
    else if (type !== 'session_meta' && type !== 'turn_context') return false
    const { model, cwd } = this.#state.settings
    this.#state.settings = {
      model: stringOf(payload.model) ?? model,
      cwd: stringOf(payload.cwd) ?? cwd,
    }
    return true
  }
}

function windowIn(payload: Fields): number | null {
  const tokens = payload.model_context_window ?? fieldsOf(payload.info).model_context_window
  return typeof tokens === 'number' && tokens > 0 ? tokens : null
}
