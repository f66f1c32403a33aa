<script lang="ts">
  import type { Snippet } from 'svelte'

  /** A bordered box of bounded height, for a text or a comparison within other content. */
  const { children }: { children: Snippet } = $props()
</script>

<div>{@render children()}</div>

<style>
  div {
    --gutter: 14px;
    display: flex;
    flex-direction: column;
    max-height: var(--frame-height, 42vh);
    overflow: clip;
    border: var(--hairline);
    border-radius: 8px;
    background: var(--bg);
    color: var(--text);
  }
</style>
