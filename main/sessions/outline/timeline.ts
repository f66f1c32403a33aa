/** Follows the context and the cache through a session, turn by turn. */
import { TOOLS } from '../../codex/request.ts'
import { dropBetween, type Drop } from './cache-drops.ts'
import type { ContextEntry, Entry } from '../transcript/entries.ts'
import { isFromHeader, isLayer } from '../transcript/pieces.ts'
import type { ItemKind, Turn } from '../types.ts'

type Usage = Extract<Entry, { type: 'usage' }>
type Sizes = Record<ItemKind, number>
type Draft = { -readonly [Key in keyof OutlinedTurn]: OutlinedTurn[Key] }

export interface OutlinedTurn extends Omit<Turn, 'drop'> {
  /** The turn's largest. */
  readonly drop: Drop | null
}

const EMPTY: Readonly<Sizes> = {
  instructions: 0,
  user: 0,
  assistant: 0,
  reasoning: 0,
  'tool-call': 0,
  'tool-output': 0,
  summary: 0,
}

const nothingYet = () => ({
  isCompacted: false,
  appended: new Set<string>(),
  changed: new Set<string>(),
})

export interface Timeline {
  readonly turns: Draft[]
  windowTokens: number | null
  sizes: Sizes
  /** The context before each turn that has not been taken back. */
  readonly checkpoints: Sizes[]
  /** A base prompt that is sent beside the history outlasts a compaction. */
  standingBytes: number
  model: string | null
  last: { readonly usage: Usage; readonly model: string | null } | null
  since: ReturnType<typeof nothingYet>
}

export function newTimeline(): Timeline {
  return {
    turns: [],
    windowTokens: null,
    sizes: { ...EMPTY },
    checkpoints: [],
    standingBytes: 0,
    model: null,
    last: null,
    since: nothingYet(),
  }
}

export function addToTimeline(timeline: Timeline, entry: Entry): void {
  if (entry.type === 'turn') return start(timeline, entry)
  const turn = entry.turn === 0 ? undefined : timeline.turns.at(-1)
  if (entry.type === 'item') {
    add(timeline, entry)
    if (turn) turn.items++
  } else if (entry.type === 'settings') {
    timeline.model = entry.model
    timeline.windowTokens = entry.windowTokens
    if (turn) turn.model = entry.model
  } else if (entry.type === 'compaction') {
    Object.assign(timeline.sizes, EMPTY, { instructions: timeline.standingBytes })
    timeline.since.isCompacted = true
    if (turn) turn.compactions++
  } else if (entry.type === 'rollback' && entry.turns > 0) {
    timeline.sizes = { ...(timeline.checkpoints.splice(-entry.turns)[0] ?? timeline.sizes) }
  } else if (entry.type === 'state') {
    for (const label of entry.changed) timeline.since.changed.add(label)
  } else if (entry.type === 'ending' && turn) {
    turn.ending = entry.ending
  } else if (entry.type === 'usage' && turn) count(timeline, entry, turn)
}

function start(
  timeline: Timeline,
  { turn: number, id, at }: Extract<Entry, { type: 'turn' }>,
): void {
  timeline.checkpoints.push(timeline.sizes)
  timeline.sizes = { ...timeline.sizes }
  timeline.turns.push({
    number,
    id,
    at,
    model: timeline.model,
    requests: 0,
    inputTokens: 0,
    cachedTokens: 0,
    outputTokens: 0,
    contextTokens: 0,
    bytesByKind: timeline.sizes,
    compactions: 0,
    drop: null,
    ending: null,
    items: 0,
  })
}

function add(timeline: Timeline, item: ContextEntry): void {
  timeline.sizes[item.kind] += item.bytes
  if (isFromHeader(item)) timeline.standingBytes = item.bytes
  if (isLayer(item) && !item.isRetained) timeline.since.appended.add(item.label)
}

function count(timeline: Timeline, usage: Usage, turn: Draft): void {
  turn.requests++
  turn.inputTokens += usage.inputTokens
  turn.cachedTokens += usage.cachedTokens
  turn.outputTokens += usage.outputTokens
  turn.contextTokens = usage.inputTokens
  const drop = dropAt(timeline, usage)
  if (drop && drop.lostTokens >= (turn.drop?.lostTokens ?? 0)) turn.drop = drop
  timeline.last = { usage, model: timeline.model }
  timeline.since = nothingYet()
}

function dropAt(timeline: Timeline, usage: Usage): Drop | null {
  if (!timeline.last) return null
  const { isCompacted, changed } = timeline.since
  const appended = [...timeline.since.appended]
  const hasUpdate = (label: string): boolean =>
    appended.includes(label) ||
    (label === TOOLS && appended.some((each) => /^tools\.\w*definition/.test(each)))
  return dropBetween(timeline.last.usage, usage, {
    idleMs: usage.at - timeline.last.usage.at,
    isCompacted,
    isModelChanged: timeline.last.model !== null && timeline.last.model !== timeline.model,
    appended,
    rewritten: [...changed].filter((label) => !hasUpdate(label)),
  })
}
