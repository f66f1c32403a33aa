<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { Snippet } from 'svelte'

  /** A list's row that opens. Its content is made only then. */
  interface Props {
    isOpen: boolean
    ontoggle: () => void
    summary: Snippet
    children: Snippet
  }

  const { isOpen, ontoggle, summary, children }: Props = $props()
</script>

<li>
  <button type="button" aria-expanded={isOpen} onclick={ontoggle}>
    <ChevronRight class="muted" />
    {@render summary()}
  </button>
  {#if isOpen}<div {@attach (content) => content.scrollIntoView({ block: 'nearest' })}>
      {@render children()}
    </div>{/if}
</li>

<style>
  li {
    --fold-height: 32px;
    border-bottom: var(--hairline);
  }
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: var(--fold-height);
    padding: 0 var(--gutter) 0 calc(var(--gutter) - 4px);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--bg-hover);
  }
  [aria-expanded='true'] {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--bg-selected);
  }
  [aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }
  div {
    scroll-margin-top: var(--fold-height);
  }
</style>
