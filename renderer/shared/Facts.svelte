<script lang="ts">
  import type { Snippet } from 'svelte'

  /** The children are `dt` and `dd` pairs. */
  const { children }: { children: Snippet } = $props()
</script>

<dl>{@render children()}</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 104px minmax(0, 1fr);
    align-items: baseline;
    gap: 6px 12px;
    overflow-wrap: anywhere;
  }
  dl > :global(dt) {
    color: var(--text-muted);
  }
</style>
