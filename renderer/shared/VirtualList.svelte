<script lang="ts" generics="Item">
  import { tick, untrack, type Snippet } from 'svelte'
  import type { AriaAttributes } from 'svelte/elements'

  /** Draws only the rows in view, and the selected one, which holds the focus. */
  interface Props {
    label: string
    role?: 'listbox' | 'tree'
    items: readonly Item[]
    rowHeight: number
    keyOf: (item: Item) => string
    selectedKey: string | undefined
    onselect: (item: Item) => void
    /** Gets the keys that the list has no use for, such as Space, Enter, Left and Right. */
    onkey?: (event: KeyboardEvent, item: Item) => void
    /** More attributes for a row, such as its level in a tree. */
    ariaOf?: (item: Item) => AriaAttributes
    /** A row's content. To assistive technology it is text, so nothing in it may take the focus. */
    row: Snippet<[Item]>
  }

  const SPARE_ROWS = 8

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
  }: Props = $props()
  let list: HTMLElement
  let scrollTop = $state(0)
  let height = $state(0)

  const selected = $derived(items.findIndex((item) => keyOf(item) === selectedKey))
  const tabStop = $derived(Math.max(selected, 0))
  const revealedKey = $derived(selected < 0 ? undefined : selectedKey)
  const rowsInView = $derived(Math.ceil(height / rowHeight))
  const drawn = $derived.by(() => {
    const first = Math.max(0, Math.floor(scrollTop / rowHeight) - SPARE_ROWS)
    const near = Array.from({ length: rowsInView + 2 * SPARE_ROWS }, (_, step) => first + step)
    return [...new Set([...near, tabStop])]
      .sort((a, b) => a - b)
      .flatMap((index) => items.slice(index, index + 1).map((item) => ({ index, item })))
  })

  const current = () => list.querySelector<HTMLElement>('[tabindex="0"]')

  $effect(() => {
    if (revealedKey !== undefined) untrack(current)?.scrollIntoView({ block: 'nearest' })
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
    if (to !== undefined) {
      event.preventDefault()
      onselect(items[Math.min(Math.max(to, 0), items.length - 1)] ?? item)
    } else {
      if (event.key === ' ') event.preventDefault()
      if (event.key === ' ' || event.key === 'Enter') onselect(item)
      onkey?.(event, item)
    }
    const hadFocus = list.contains(document.activeElement)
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
  style:--rows={items.length}
  onscroll={({ currentTarget }) => (scrollTop = currentTarget.scrollTop)}
>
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
      style:top="{index * rowHeight}px"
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
    height: calc(var(--rows) * var(--row-height));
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
