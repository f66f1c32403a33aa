<script lang="ts">
  import type { Snippet } from 'svelte'

  /** The key below a stacked bar. The children are list items. */
  const { label, children }: { label: string; children: Snippet } = $props()
</script>

<ul aria-label={label}>{@render children()}</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px calc(var(--gutter) * 0.75);
    margin-top: 11px;
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  ul > :global(li) {
    display: flex;
    align-items: center;
    gap: 5px;
  }
</style>
