/** All that is kept of a session once it has been read. Of its text, that is only the layers. */
import { TOOLS } from '../../codex/request.ts'
import { figure } from '../../platform/figure.ts'
import type { ContextEntry, Entry } from '../transcript/entries.ts'
import { addRow, closeTable, newTable, type ItemTable, type OpenTable } from './item-table.ts'
import { isFromHeader, isLayer, isUnlabelled } from '../transcript/pieces.ts'
import { addToTimeline, newTimeline, type OutlinedTurn, type Timeline } from './timeline.ts'

export interface Outline {
  readonly layers: readonly ContextEntry[]
  /** False when layers may be missing from `layers` for want of a file or of room. */
  readonly isWhole: boolean
  /** The model that got `layers`. */
  readonly openingModel: string | null
  readonly turns: readonly OutlinedTurn[]
  readonly items: ItemTable
  readonly windowTokens: number | null
  readonly notes: readonly string[]
}

export const HEADER_NOTE =
  "The base prompt comes from the file's header. With its plan tool off, Codex leaves the lines about plans out of what it sends."

const MAX_TURNS = 2000
const MAX_LAYERS = 200
const MAX_LAYERS_BYTES = 4 * 1024 * 1024

/** An outline in the making. Plain data, so that another thread can go on from it. */
export interface Sketch {
  readonly timeline: Timeline
  readonly table: OpenTable
  readonly opening: Opening
  readonly notes: string[]
}

/** The layers in the context when the session's own first message came. */
interface Opening {
  layers: ContextEntry[]
  isCut: boolean
  stage: 'leading' | 'inherited' | 'over'
}

export function newSketch(): Sketch {
  const opening: Opening = { layers: [], isCut: false, stage: 'leading' }
  return { timeline: newTimeline(), table: newTable(), opening, notes: [] }
}

export function addToSketch({ timeline, table, opening, notes }: Sketch, entry: Entry): void {
  addToTimeline(timeline, entry)
  if (opening.stage !== 'over') addToOpening(opening, entry)
  if (entry.type === 'item') addRow(table, entry)
  if (entry.type === 'note') notes.push(entry.text)
}

export function outlineOf({ timeline, table, opening, notes: faults }: Sketch): Outline {
  const notes = [...faults]
  const { layers, isCut } = opening
  const isWhole = notes.length === 0 && !isCut
  const { turns, windowTokens } = timeline
  if (isCut) notes.push('It has too many layers, or too large, to list them all. See its turns.')
  if (!layers.some(({ label }) => label === TOOLS))
    notes.push('Codex did not record the tool definitions, so the sizes leave them out.')
  if (layers.some(isFromHeader)) notes.push(HEADER_NOTE)
  if (layers.some(isUnlabelled))
    notes.push('Codex did not label some layers, so their class goes by role and position.')
  if (turns.length > MAX_TURNS)
    notes.push(`The timeline has the last ${figure(MAX_TURNS)} of ${figure(turns.length)} turns.`)
  const items = closeTable(table)
  const openingModel = turns[0]?.model ?? null
  return {
    layers,
    isWhole,
    openingModel,
    turns: turns.slice(-MAX_TURNS),
    items,
    windowTokens,
    notes,
  }
}

function addToOpening(opening: Opening, entry: Entry): void {
  if (entry.type === 'compaction') opening.layers = opening.layers.filter(isFromHeader)
  if (entry.type === 'usage') opening.stage = 'over'
  if (entry.type !== 'item') return
  if (entry.kind === 'instructions') {
    if (opening.stage === 'leading' || entry.turn > 0 || isLayer(entry)) keep(opening, entry)
  } else if (entry.turn === 0 || entry.isRetained) opening.stage = 'inherited'
  // A review, or a command that the user ran, can come before Codex has sent any layer.
  else if (entry.kind === 'user') opening.stage = 'over'
}

function keep(opening: Opening, layer: ContextEntry): void {
  const bytes = opening.layers.reduce((sum, each) => sum + each.bytes, layer.bytes)
  if (opening.layers.length < MAX_LAYERS && bytes <= MAX_LAYERS_BYTES) opening.layers.push(layer)
  else opening.isCut = true
}
