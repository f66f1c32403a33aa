<script lang="ts">
  import type { Snippet } from 'svelte'

  /** A setting: its name and explanation, and its control on the right. */
  const { title, control, children }: { title: string; control?: Snippet; children: Snippet } =
    $props()
</script>

<div class="option">
  <div class="words">
    <strong>{title}</strong>
    <div class="about muted">{@render children()}</div>
  </div>
  {@render control?.()}
</div>

<style>
  .option {
    display: flex;
    align-items: start;
    gap: 16px;
  }
  .words {
    flex: 1;
    min-width: 0;
  }
  strong {
    color: var(--text);
    font-weight: 500;
  }
  .about {
    font-size: var(--size-note);
  }
</style>
