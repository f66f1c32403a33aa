<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { HTMLLiAttributes } from 'svelte/elements'

  /**
   * The children hold one `RowButton`, whose click area covers the row.
   * Other buttons lie above it. `listKeys` on an ancestor adds the arrow keys.
   */
  interface Props extends HTMLLiAttributes {
    isSelected: boolean
    children: Snippet
  }

  const { isSelected, children, ...rest }: Props = $props()
  let row: HTMLElement
  const shouldShow = $derived(isSelected)
  let wasSelected: boolean | undefined

  $effect(() => {
    // Not on the first run, which would force a layout before the first paint.
    if (shouldShow && wasSelected === false)
      requestAnimationFrame(() => row?.scrollIntoView({ block: 'nearest' }))
    wasSelected = shouldShow
  })
</script>

<li bind:this={row} class={{ selected: isSelected }} {...rest}>{@render children()}</li>

<style>
  li {
    position: relative;
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 0 14px 0 var(--gutter);
    border-bottom: var(--hairline);
  }
  li:hover {
    background: var(--bg-hover);
  }
  li.selected {
    background: var(--bg-selected);
    box-shadow: inset 2px 0 var(--accent-text);
  }
  li :global(button:not([data-item])) {
    position: relative;
    z-index: 1;
  }
  li :global([data-item]) {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
    padding: 6px 0;
    outline: none;
  }
  li :global([data-item]::after) {
    content: '';
    position: absolute;
    inset: 0;
  }
  li :global([data-item]:focus-visible::after) {
    outline: 2px solid var(--accent-text);
    outline-offset: -2px;
  }
</style>
