<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { Snippet } from 'svelte'

  const { label, children }: { label: string; children: Snippet } = $props()
  let isOpen = $state(false)
</script>

<button type="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
  <ChevronRight />{label}
</button>
{#if isOpen}<div>{@render children()}</div>{/if}

<style>
  button {
    display: flex;
    align-items: center;
    justify-self: start;
    gap: 2px;
    height: 24px;
    padding-right: 6px;
    border-radius: var(--radius);
    color: var(--accent-text);
    font-size: var(--size-note);
    white-space: nowrap;
  }
  button:hover {
    text-decoration: underline;
  }
  [aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }
  div {
    grid-column: 1 / -1;
    min-width: 0;
  }
</style>
