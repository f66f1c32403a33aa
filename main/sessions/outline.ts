/** All that is kept of a session once it has been read. Of its text, that is only the layers. */
import { TOOLS } from '../codex/request.ts'
import { figure } from '../platform/figure.ts'
import type { ContextEntry, Entry } from './entries.ts'
import { ItemPacker, type ItemTable } from './item-table.ts'
import { isFromHeader, isLayer, isUnlabelled } from './pieces.ts'
import { Timeline, type OutlinedTurn } from './timeline.ts'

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

export async function outlineOf(entries: AsyncIterable<Entry>): Promise<Outline> {
  const timeline = new Timeline()
  const packer = new ItemPacker()
  const opening = new Opening()
  const notes: string[] = []
  for await (const entry of entries) {
    timeline.take(entry)
    opening.take(entry)
    if (entry.type === 'item') packer.add(entry)
    if (entry.type === 'note') notes.push(entry.text)
  }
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
  const items = packer.finish()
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

/** The layers in the context when the session's own first message came. */
class Opening {
  layers: ContextEntry[] = []
  isCut = false
  #stage: 'leading' | 'inherited' | 'over' = 'leading'

  take(entry: Entry): void {
    if (this.#stage === 'over') return
    if (entry.type === 'compaction') this.layers = this.layers.filter(isFromHeader)
    if (entry.type !== 'item') return
    if (entry.kind === 'instructions') {
      if (this.#stage === 'leading' || entry.turn > 0 || isLayer(entry)) this.#keep(entry)
    } else if (entry.turn === 0 || entry.isRetained) this.#stage = 'inherited'
    else this.#stage = 'over'
  }

  #keep(layer: ContextEntry): void {
    const bytes = this.layers.reduce((sum, each) => sum + each.bytes, layer.bytes)
    if (this.layers.length < MAX_LAYERS && bytes <= MAX_LAYERS_BYTES) this.layers.push(layer)
    else this.isCut = true
  }
}
