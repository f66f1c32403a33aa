<script lang="ts">
  import type { Snippet } from 'svelte'

  /** A list row's title, over a quieter line. */
  const { title, children }: { title: string; children: Snippet } = $props()
</script>

<span class="words">
  <span class="title truncate" dir="auto">{title}</span>
  <span class="about muted">{@render children()}</span>
</span>

<style>
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }
  .title {
    font-weight: 500;
  }
  .about {
    display: flex;
    align-items: center;
    gap: 5px;
    overflow: hidden;
    font-size: var(--size-note);
  }
</style>
