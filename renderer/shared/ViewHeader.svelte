<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    /** The view's answer, in one sentence. */
    headline: Snippet
    detail?: Snippet
    actions?: Snippet
    children?: Snippet
  }

  const { headline, detail, actions, children }: Props = $props()
</script>

<header>
  <div class="top">
    <div class="words">
      <h1>{@render headline()}</h1>
      {#if detail}<p class="muted">{@render detail()}</p>{/if}
    </div>
    {#if actions}<div class="actions">{@render actions()}</div>{/if}
  </div>
  {@render children?.()}
</header>

<style>
  header {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: calc(var(--gutter) * 0.55);
    padding: calc(var(--gutter) * 0.8) var(--gutter) calc(var(--gutter) * 0.66);
    border-bottom: var(--hairline);
  }
  .top {
    display: flex;
    align-items: start;
    gap: 16px;
  }
  .words {
    flex: 1;
    min-width: 0;
  }
  h1 {
    font-size: var(--size-headline);
    letter-spacing: -0.018em;
    line-height: 1.3;
  }
  p {
    margin-top: 3px;
    font-size: var(--size-note);
  }
  .actions {
    display: flex;
    gap: 6px;
  }
</style>
