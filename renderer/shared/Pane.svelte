<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    label: string
    title: Snippet
    actions?: Snippet
    children: Snippet
  }

  const { label, title, actions, children }: Props = $props()
</script>

<header>
  <h2>{@render title()}</h2>
  {@render actions?.()}
</header>
<!-- A region that scrolls has to be reachable from the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="scroller" aria-label={label} tabindex="0">{@render children()}</section>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    height: var(--bar-height);
    padding: 0 var(--gutter);
    border-bottom: var(--hairline);
  }
  h2 {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-width: 0;
    font-size: 14px;
  }
  section {
    display: flex;
    flex-direction: column;
  }
</style>
