<script lang="ts">
  import { markBlock, type Span } from './text-blocks.ts'

  interface Props {
    text: string
    block: Span
    hits: readonly Span[]
    current: Span | undefined
  }

  const { text, block, hits, current }: Props = $props()
  const holdsCurrent = $derived(
    current && current.start >= block.start && current.start < block.end,
  )
  // Only blocks near the viewport get their hits marked, however many hits there are.
  let isNear = $state(false)
  const runs = $derived(markBlock(block, isNear || holdsCurrent ? hits : []))

  function track(event: Event) {
    isNear = !(event as ContentVisibilityAutoStateChangeEvent).skipped
  }

  const reveal = (mark: HTMLElement) => mark.scrollIntoView({ block: 'center' })
</script>

<div class={{ shown: holdsCurrent }} oncontentvisibilityautostatechange={track}>
  {#each runs as { start, end, hit } (start)}
    {#if hit === null}
      {text.slice(start, end)}
    {:else if hit === current}
      <mark aria-current="true" {@attach reveal}>{text.slice(start, end)}</mark>
    {:else}
      <mark>{text.slice(start, end)}</mark>
    {/if}
  {/each}
</div>

<style>
  div {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    content-visibility: auto;
    contain-intrinsic-block-size: auto 1400px;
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
