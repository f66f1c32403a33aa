import { SvelteSet } from 'svelte/reactivity'
import { findHits, type Span } from '../shared/text-blocks.ts'
import type { Workspace } from '../state/workspace.ts'
import { contentOf, flatten, groupRows, isSent, type Entry, type Order } from './rows.ts'

/** What the user is reading in the Prompt view: the selection, the order and the search. */
export class Reader {
  order = $state<Order>('request')
  query = $state('')
  showsWhole = $state(false)
  readonly expanded = new SvelteSet<string>()
  readonly #workspace: Workspace
  /** Which of the selected entry's hits is the current one. */
  #hitIndex = $state(0)

  readonly #stack = $derived.by(() => this.#workspace.stack.value)
  readonly sent = $derived(this.#stack?.rows.filter(isSent) ?? [])
  readonly groups = $derived(
    groupRows(this.#stack?.rows ?? [], this.order, Boolean(this.#stack?.totals)),
  )
  readonly #layers = $derived(this.groups.flatMap((group) => group.entries))
  readonly #entries = $derived(flatten(this.#layers, () => true))

  readonly selected = $derived.by(() => {
    const key = this.#workspace.navigation.selected.prompt
    const first = this.sent.find((row) => row.id !== 'tools')?.rowId
    const find = (wanted?: string) => this.#entries.find((entry) => entry.key === wanted)
    return find(key) ?? find(first) ?? this.#layers[0]
  })

  readonly #hits = $derived(
    Object.fromEntries(
      this.#entries.map((entry) => [entry.key, findHits(contentOf(entry)?.text ?? '', this.query)]),
    ),
  )
  /** A tool's text is part of its layer's, so only layers count. */
  readonly hitCount = $derived(this.#countHits(this.#layers))

  readonly currentHit = $derived.by(() => {
    const count = this.selected ? this.hitsOf(this.selected.key).length : 0
    return count === 0 ? null : Math.min(this.#hitIndex, count - 1)
  })

  /** The current hit's place among all hits, from 1. */
  readonly hitNumber = $derived.by(() => {
    if (this.currentHit === null || this.selected?.tool) return null
    return this.#countHits(this.#layers.slice(0, this.#layerIndex())) + this.currentHit + 1
  })

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    // The selection outlives the view, and may be a tool.
    for (const { key } of this.#entries) if (this.#holdsSelection(key)) this.expanded.add(key)
  }

  hitsOf(key: string): readonly Span[] {
    return this.#hits[key] ?? []
  }

  select(key: string): void {
    this.#moveTo(key, 0)
    this.showsWhole = false
  }

  expand(key: string, isOpen: boolean): void {
    if (isOpen) this.expanded.add(key)
    else this.expanded.delete(key)
    if (!isOpen && this.#holdsSelection(key)) this.select(key)
  }

  search(query: string): void {
    this.query = query
    this.#hitIndex = 0
    if (this.currentHit === null) this.step(1)
  }

  /** Goes to the next or previous hit, through the layers as listed, and wraps around. */
  step(direction: 1 | -1): void {
    if (!this.selected) return
    const next = this.currentHit === null ? -1 : this.currentHit + direction
    if (this.hitsOf(this.selected.key)[next]) return this.#moveTo(this.selected.key, next)

    const count = this.#layers.length
    for (let distance = 1; distance <= count; distance++) {
      const { key } = this.#layers.at((this.#layerIndex() + direction * distance) % count)!
      const { length } = this.hitsOf(key)
      if (length > 0) return this.#moveTo(key, direction === 1 ? 0 : length - 1)
    }
  }

  #moveTo(key: string, hitIndex: number): void {
    this.#workspace.navigation.selected.prompt = key
    this.#hitIndex = hitIndex
  }

  #holdsSelection(key: string): boolean {
    return this.selected?.key.startsWith(`${key}/`) ?? false
  }

  #layerIndex(): number {
    return this.#layers.findIndex((layer) => layer.row === this.selected?.row)
  }

  #countHits(entries: readonly Entry[]): number {
    return entries.reduce((sum, entry) => sum + this.hitsOf(entry.key).length, 0)
  }
}
