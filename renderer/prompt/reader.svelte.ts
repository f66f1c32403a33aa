import { SvelteSet } from 'svelte/reactivity'
import type { SeenDelivery, Miss, Row, SeenPrompt, SeenText } from '../../main/api/types.ts'
import { layerKey } from '../instructions/layer-key.ts'
import { findHits, type Span } from '../shared/text-blocks.ts'
import { Resource } from '../state/resource.svelte.ts'
import type { Workspace } from '../state/workspace.ts'
import { contentOf, flatten, groupRows, isSent, type Order } from './rows.ts'

/** What the user is reading in the Prompt view: the selection, the order and the search. */
export class Reader {
  order = $state<Order>('request')
  query = $state('')
  showsWhole = $state(false)
  /** The layer whose levers are open. None at first, since each lever costs a dry run. */
  leversOf = $state<string | null>(null)
  readonly expanded = new SvelteSet<string>()
  readonly seen = new Resource<SeenPrompt>()
  readonly delivery = new Resource<SeenDelivery>()
  readonly #workspace: Workspace
  /** Which of the selected entry's hits is the current one. */
  #hitIndex = $state(0)

  readonly #stack = $derived.by(() => this.#workspace.stack.value)
  readonly sent = $derived(this.#stack?.rows.filter(isSent) ?? [])
  /** A switch can give a label a row of its own after the sessions were read. */
  readonly #onlySeen = $derived(
    this.seen.value?.rows.filter(({ id }) => !this.#stack?.rows.some((row) => row.id === id)) ?? [],
  )
  readonly groups = $derived(
    groupRows(this.#stack?.rows ?? [], this.#onlySeen, this.order, Boolean(this.#stack?.totals)),
  )
  readonly #layers = $derived(this.groups.flatMap((group) => group.entries))
  readonly #entries = $derived(flatten(this.#layers, () => true))

  readonly #customLayers = $derived.by(() => this.#workspace.instructions.layers)
  /** The sent layer that consists of the custom layers, unless something replaces them. */
  readonly joinedRow = $derived.by(() => {
    const joined = this.#workspace.instructions.saved.value?.joined.text
    return this.sent.find(({ content }) => content.text === joined)
  })

  /** Either this or `selected` is what the pane shows. */
  readonly customLayer = $derived(
    this.#customLayers.find(
      ({ id }) => layerKey(id) === this.#workspace.navigation.selected.prompt,
    ),
  )
  readonly selected = $derived.by(() => {
    if (this.customLayer) return undefined
    const key = this.#workspace.navigation.selected.prompt
    const first = this.sent.find((row) => row.id !== 'tools')?.rowId
    const find = (wanted?: string) => this.#entries.find((entry) => entry.key === wanted)
    return find(key) ?? find(first) ?? this.#layers[0]
  })

  readonly selectedKey = $derived(
    this.customLayer ? layerKey(this.customLayer.id) : this.selected?.key,
  )

  readonly #hits = $derived.by(() => {
    const hits: Record<string, Span[]> = {}
    for (const { id, title, body } of this.#customLayers)
      hits[layerKey(id)] = findHits(`${title}\n${body}`, this.query)
    for (const entry of this.#entries)
      hits[entry.key] = findHits(contentOf(entry)?.text ?? '', this.query)
    return hits
  })
  /**
   * The keys that a search steps through, so that each text counts once: a tool within its layer,
   * and the joined text as its custom layers. The whole prompt shows sent layers alone.
   */
  readonly #stops = $derived.by(() => {
    const keys = this.#layers.map(({ key }) => key)
    if (this.showsWhole) return keys
    const customKeys = this.#customLayers.map(({ id }) => layerKey(id))
    return keys
      .toSpliced(this.groups[0]?.entries.length ?? 0, 0, ...customKeys)
      .filter((key) => key !== this.joinedRow?.rowId)
  })
  readonly hitCount = $derived(this.#countHits(this.#stops))

  readonly currentHit = $derived.by(() => {
    const count = this.selectedKey ? this.hitsOf(this.selectedKey).length : 0
    return count === 0 ? null : Math.min(this.#hitIndex, count - 1)
  })

  /** The current hit's place among all hits, from 1. */
  readonly hitNumber = $derived.by(() => {
    if (this.currentHit === null || this.selected?.tool || this.#stopIndex() < 0) return null
    return this.#countHits(this.#stops.slice(0, this.#stopIndex())) + this.currentHit + 1
  })

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    // The selection outlives the view, and may be a tool.
    for (const { key } of this.#entries) if (this.#holdsSelection(key)) this.expanded.add(key)
  }

  hitsOf(key: string): readonly Span[] {
    return this.#hits[key] ?? []
  }

  seenOf({ id, content }: Row): SeenText | undefined {
    return content.source === 'unobserved' ? this.seen.value?.texts[id] : undefined
  }

  /** The sessions that lacked this custom layer or variant. */
  missesOf(key: Miss['key'], id: string | null): Miss[] {
    return (this.delivery.value?.misses ?? []).filter(
      (miss) => miss.key === key && miss.lacked.some((part) => part.id === id),
    )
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
    if (!this.selectedKey) return
    const next = this.currentHit === null ? -1 : this.currentHit + direction
    if (this.hitsOf(this.selectedKey)[next]) return this.#moveTo(this.selectedKey, next)

    const count = this.#stops.length
    for (let distance = 1; distance <= count; distance++) {
      const key = this.#stops.at((this.#stopIndex() + direction * distance) % count)!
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

  #stopIndex(): number {
    return this.#stops.indexOf(this.selected?.row.rowId ?? this.selectedKey ?? '')
  }

  #countHits(keys: readonly string[]): number {
    return keys.reduce((sum, key) => sum + this.hitsOf(key).length, 0)
  }
}
