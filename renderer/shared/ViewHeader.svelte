<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    /** The view's answer, in one sentence. A `span` in it is the quieter part. */
    headline: Snippet
    detail?: Snippet
    actions?: Snippet
    children?: Snippet
  }

  const { headline, detail, actions, children }: Props = $props()
</script>

<header>
  <div class="top">
    <h1>{@render headline()}</h1>
    {#if actions}<div class="actions">{@render actions()}</div>{/if}
    {#if detail}<p class="muted">{@render detail()}</p>{/if}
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
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    column-gap: 16px;
  }
  h1 {
    padding-block: calc((var(--control-height) - 1lh) / 2);
    overflow-wrap: anywhere;
    font-size: var(--size-headline);
    letter-spacing: -0.018em;
    line-height: 1.3;
  }
  h1 :global(span) {
    color: var(--text-soft);
    font-weight: 400;
  }
  p {
    grid-column: 1 / -1;
    margin-top: 2px;
    font-size: var(--size-note);
  }
  .actions {
    display: flex;
    gap: 6px;
  }
</style>
