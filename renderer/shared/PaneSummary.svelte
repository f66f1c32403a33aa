<script lang="ts">
  import type { Snippet } from 'svelte'

  /** What a pane says about its item, above the item's content. */
  const { children }: { children: Snippet } = $props()
</script>

<div>{@render children()}</div>

<style>
  div {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 14px var(--gutter);
    border-bottom: var(--hairline);
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
</style>
