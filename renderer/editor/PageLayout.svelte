<script lang="ts">
  import type { Snippet } from 'svelte'
  import Scroller from './Scroller.svelte'

  /** One page of an editor: a bar, the text below it, and facts about the text beside both. */
  const { bar, children, facts }: { bar: Snippet; children: Snippet; facts: Snippet } = $props()
</script>

<div class="page">
  <div class="text">
    <div class="bar">{@render bar()}</div>
    {@render children()}
  </div>
  <Scroller label="About this text"><div class="facts">{@render facts()}</div></Scroller>
</div>

<style>
  .page {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(250px, 27%, 320px);
    min-height: 0;
  }
  .text {
    display: flex;
    flex-direction: column;
  }
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    height: var(--bar-height);
    padding: 0 12px 0 var(--gutter);
    border-bottom: var(--hairline);
  }
  .facts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    min-height: 100%;
    gap: 16px;
    padding: 14px 16px;
    border-left: var(--hairline);
    background: var(--bg-subtle);
    font-size: var(--size-note);
    user-select: none;
  }
</style>
