<script lang="ts">
  import type { Snippet } from 'svelte'

  /** A stack of banners, which takes no room while it holds none. */
  const { children }: { children: Snippet } = $props()
</script>

<div>{@render children()}</div>

<style>
  div {
    display: contents;
  }
  div:has(> :global(.banner)) {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 10px 12px 10px var(--gutter);
    border-bottom: var(--hairline);
    font-size: var(--size-note);
  }
</style>
