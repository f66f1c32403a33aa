<script lang="ts">
  import { reveal } from './reveal.ts'
  import { markBlock, type Span } from './text-blocks.ts'

  interface Props {
    text: string
    block: Span
    hits: readonly Span[]
    current: Span | undefined
  }

  const CHARACTERS_A_LINE = 50

  const { text, block, hits, current }: Props = $props()
  const holdsCurrent = $derived(
    current && current.start >= block.start && current.start < block.end,
  )
  // Only blocks near the viewport get their hits marked, however many hits there are.
  let isNear = $state(false)
  const center = (mark: Element) => reveal(mark, 'center')
  const runs = $derived(markBlock(block, isNear || holdsCurrent ? hits : []))

  function track(event: Event) {
    isNear = !(event as ContentVisibilityAutoStateChangeEvent).skipped
  }
</script>

<div
  class={['verbatim', { shown: holdsCurrent }]}
  style:contain-intrinsic-block-size="auto {Math.ceil(
    (block.end - block.start) / CHARACTERS_A_LINE,
  )}lh"
  oncontentvisibilityautostatechange={track}
>
  {#each runs as { start, end, hit } (start)}
    {#if hit === null}
      {text.slice(start, end)}
    {:else if hit === current}
      <mark aria-current="true" {@attach center}>{text.slice(start, end)}</mark>
    {:else}
      <mark>{text.slice(start, end)}</mark>
    {/if}
  {/each}
</div>

<style>
  div {
    content-visibility: auto;
  }
  .shown {
    content-visibility: visible;
  }
  mark {
    border-radius: 2px;
    background: var(--hit);
    color: inherit;
  }
  mark[aria-current] {
    background: var(--hit-current);
    color: var(--on-hit-current);
  }
</style>
