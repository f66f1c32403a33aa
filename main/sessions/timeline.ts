/** Follows the context and the cache through a session, turn by turn. */
import { TOOLS } from '../codex/request.ts'
import { dropBetween, type Drop } from './cache-drops.ts'
import type { ContextEntry, Entry } from './entries.ts'
import { isFromHeader, isLayer } from './pieces.ts'
import type { ItemKind, Turn } from './types.ts'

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

export class Timeline {
  readonly turns: Draft[] = []
  windowTokens: number | null = null
  #sizes: Sizes = { ...EMPTY }
  /** The context before each turn that has not been taken back. */
  readonly #checkpoints: Sizes[] = []
  /** A base prompt that is sent beside the history outlasts a compaction. */
  #standingBytes = 0
  #model: string | null = null
  #last: { readonly usage: Usage; readonly model: string | null } | undefined
  #since = nothingYet()

  take(entry: Entry): void {
    if (entry.type === 'turn') return this.#start(entry)
    const turn = entry.turn === 0 ? undefined : this.turns.at(-1)
    if (entry.type === 'item') {
      this.#add(entry)
      if (turn) turn.items++
    } else if (entry.type === 'settings') {
      this.#model = entry.model
      this.windowTokens = entry.windowTokens
      if (turn) turn.model = entry.model
    } else if (entry.type === 'compaction') {
      Object.assign(this.#sizes, EMPTY, { instructions: this.#standingBytes })
      this.#since.isCompacted = true
      if (turn) turn.compactions++
    } else if (entry.type === 'rollback' && entry.turns > 0) {
      this.#sizes = { ...(this.#checkpoints.splice(-entry.turns)[0] ?? this.#sizes) }
    } else if (entry.type === 'state') {
      for (const label of entry.changed) this.#since.changed.add(label)
    } else if (entry.type === 'usage' && turn) this.#count(entry, turn)
  }

  #start({ turn: number, id, at }: Extract<Entry, { type: 'turn' }>): void {
    this.#checkpoints.push(this.#sizes)
    this.#sizes = { ...this.#sizes }
    this.turns.push({
      number,
      id,
      at,
      model: this.#model,
      requests: 0,
      inputTokens: 0,
      cachedTokens: 0,
      outputTokens: 0,
      contextTokens: 0,
      bytesByKind: this.#sizes,
      compactions: 0,
      drop: null,
      items: 0,
    })
  }

  #add(item: ContextEntry): void {
    this.#sizes[item.kind] += item.bytes
    if (isFromHeader(item)) this.#standingBytes = item.bytes
    if (isLayer(item) && !item.isRetained) this.#since.appended.add(item.label)
  }

  #count(usage: Usage, turn: Draft): void {
    turn.requests++
    turn.inputTokens += usage.inputTokens
    turn.cachedTokens += usage.cachedTokens
    turn.outputTokens += usage.outputTokens
    turn.contextTokens = usage.inputTokens
    const drop = this.#dropAt(usage)
    if (drop && drop.lostTokens >= (turn.drop?.lostTokens ?? 0)) turn.drop = drop
    this.#last = { usage, model: this.#model }
    this.#since = nothingYet()
  }

  #dropAt(usage: Usage): Drop | null {
    if (!this.#last) return null
    const { isCompacted, changed } = this.#since
    const appended = [...this.#since.appended]
    const hasUpdate = (label: string): boolean =>
      appended.includes(label) ||
      (label === TOOLS && appended.some((each) => /^tools\.\w*definition/.test(each)))
    return dropBetween(this.#last.usage, usage, {
      idleMs: usage.at - this.#last.usage.at,
      isCompacted,
      isModelChanged: this.#last.model !== null && this.#last.model !== this.#model,
      appended,
      rewritten: [...changed].filter((label) => !hasUpdate(label)),
    })
  }
}
