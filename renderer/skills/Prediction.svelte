<script lang="ts">
  import type { Snippet } from 'svelte'
  import Badge from '../shared/Badge.svelte'

  /** The part of a dialog that follows what is typed in it. */
  const { title, children }: { title: string; children: Snippet } = $props()
</script>

<section aria-label={title}>
  <h3>{title} <Badge>predicted</Badge></h3>
  {@render children()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
  }
  h3 {
    display: flex;
    align-items: center;
    justify-content: space-between;
    color: var(--text);
  }
</style>
