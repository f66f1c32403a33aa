<script lang="ts" generics="Item">
  import { tick, untrack, type Snippet } from 'svelte'
  import type { AriaAttributes } from 'svelte/elements'
  import GroupHeading from './GroupHeading.svelte'
  import { layOut } from './list-layout.ts'

  /** Draws only the rows in view, and the selected one, which holds the focus. */
  interface Props {
    label: string
    role?: 'listbox' | 'tree'
    items: readonly Item[]
    rowHeight: number
    keyOf: (item: Item) => string
    selectedKey: string | undefined
    /** The focus follows once a promise that this returns has settled. */
    onselect: (item: Item) => unknown
    /** Gets the keys that the list has no use for, such as Space, Enter, Left and Right. */
    onkey?: (event: KeyboardEvent, item: Item) => void
    /** More attributes for a row, such as its level in a tree. */
    ariaOf?: (item: Item) => AriaAttributes
    /** A row's content. To assistive technology it is text, so nothing in it may take the focus. */
    row: Snippet<[Item]>
    /** Neighbours with one title are drawn under it. It is for the eye, so their rows must say it too. */
    groupOf?: (item: Item) => { readonly title: string; readonly aside?: string }
    /** Gets the items that are drawn, whenever they change. */
    ondraw?: (items: readonly Item[]) => void
    /** Keeps the rows in view where they are when items come or go above them. */
    keepsPlace?: boolean
  }

  const SPARE_ROWS = 8
  const HEADING_HEIGHT = 28

  const {
    label,
    role = 'listbox',
    items,
    rowHeight,
    keyOf,
    selectedKey,
    onselect,
    onkey,
    ariaOf,
    row,
    groupOf,
    ondraw,
    keepsPlace,
  }: Props = $props()
  let list: HTMLElement
  let scrollTop = $state(0)
  let height = $state(0)

  const indexOf = (key: string | undefined) =>
    key === undefined ? -1 : items.findIndex((item) => keyOf(item) === key)
  const selected = $derived(indexOf(selectedKey))
  const tabStop = $derived(Math.max(selected, 0))
  const revealedKey = $derived(selected < 0 ? undefined : selectedKey)
  const rowsInView = $derived(Math.ceil(height / rowHeight))
  const layout = $derived(layOut(items, rowHeight, HEADING_HEIGHT, groupOf))
  const firstInView = $derived(layout.tops.findLastIndex((top) => top <= scrollTop))
  const groups = $derived(
    layout.groups.filter(
      ({ top, bottom }) => bottom > scrollTop - height && top < scrollTop + 2 * height,
    ),
  )
  const drawn = $derived.by(() => {
    const first = Math.max(0, firstInView - SPARE_ROWS)
    const near = Array.from({ length: rowsInView + 2 * SPARE_ROWS }, (_, step) => first + step)
    return [...new Set([...near, tabStop])]
      .sort((a, b) => a - b)
      .flatMap((index) => items.slice(index, index + 1).map((item) => ({ index, item })))
  })

  const current = () => list.querySelector<HTMLElement>('[tabindex="0"]')

  $effect(() => {
    if (revealedKey !== undefined) untrack(current)?.scrollIntoView({ block: 'nearest' })
  })

  $effect(() => {
    const near = drawn.map(({ item }) => item)
    untrack(() => ondraw?.(near))
  })

  let anchor: { key: string; top: number } | undefined
  $effect(() => {
    if (!keepsPlace) return
    const { tops } = layout
    const top = tops[indexOf(anchor?.key)]
    if (anchor && top !== undefined && top !== anchor.top) list.scrollTop += top - anchor.top
    const first = items[firstInView]
    anchor = first && scrollTop > 0 ? { key: keyOf(first), top: tops[firstInView] ?? 0 } : undefined
  })

  async function handleKey(event: KeyboardEvent, index: number, item: Item) {
    if (event.altKey || event.ctrlKey || event.metaKey) return
    const page = Math.max(1, rowsInView - 1)
    const destinations: Record<string, number> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      PageDown: index + page,
      PageUp: index - page,
      Home: 0,
      End: items.length - 1,
    }
    const to = destinations[event.key]
    let selecting: unknown
    if (to !== undefined) {
      event.preventDefault()
      selecting = onselect(items[Math.min(Math.max(to, 0), items.length - 1)] ?? item)
    } else {
      if (event.key === ' ') event.preventDefault()
      if (event.key === ' ' || event.key === 'Enter') onselect(item)
      onkey?.(event, item)
    }
    const hadFocus = list.contains(document.activeElement)
    await selecting
    await tick()
    if (hadFocus && !document.querySelector('dialog[open]')) current()?.focus()
  }
</script>

<div
  bind:this={list}
  bind:clientHeight={height}
  class="scroller"
  {role}
  aria-label={label}
  style:--row-height="{rowHeight}px"
  style:--list-height="{layout.height}px"
  style:scroll-padding-top="{groupOf ? HEADING_HEIGHT : 0}px"
  onscroll={({ currentTarget }) => (scrollTop = currentTarget.scrollTop)}
>
  {#each groups as { title, aside, top, bottom } (top)}
    <div class="group" aria-hidden="true" style:top="{top}px" style:height="{bottom - top}px">
      <GroupHeading {title} {aside} />
    </div>
  {/each}
  {#each drawn as { index, item } (keyOf(item))}
    <!-- Both roles are interactive, which the compiler cannot tell of an expression. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div
      class="row"
      role={role === 'tree' ? 'treeitem' : 'option'}
      data-item
      tabindex={index === tabStop ? 0 : -1}
      aria-selected={index === selected}
      aria-current={index === selected}
      aria-posinset={index + 1}
      aria-setsize={items.length}
      {...ariaOf?.(item)}
      style:top="{layout.tops[index]}px"
      onclick={() => onselect(item)}
      onkeydown={(event) => handleKey(event, index, item)}
    >
      {@render row(item)}
    </div>
  {/each}
</div>

<style>
  .scroller {
    overflow-anchor: none;
  }
  .scroller::after {
    content: '';
    display: block;
    height: var(--list-height);
  }
  .group {
    position: absolute;
    inset-inline: 0;
  }
  .row {
    position: absolute;
    inset-inline: 0;
    display: flex;
    align-items: center;
    gap: 10px;
    height: var(--row-height);
    padding: 0 14px 0 var(--gutter);
    border-bottom: var(--hairline);
    outline-offset: -2px;
    cursor: pointer;
  }
  .row:hover {
    background: var(--bg-hover);
  }
  .row[aria-selected='true'] {
    background: var(--bg-selected);
    box-shadow: inset 2px 0 var(--accent-text);
  }
</style>
