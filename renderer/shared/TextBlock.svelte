<script lang="ts">
  import { markBlock, type Span } from './text-blocks.ts'

  interface Props {
    text: string
    block: Span
    hits: readonly Span[]
    current: Span | undefined
  }

  const SETTLING_FRAMES = 4
  const CHARACTERS_A_LINE = 50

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

  // The blocks around it trade their estimated heights for real ones over the next frames.
  function reveal(mark: HTMLElement) {
    let frame: number
    const center = (framesLeft: number) => {
      mark.scrollIntoView({ block: 'center' })
      if (framesLeft > 0) frame = requestAnimationFrame(() => center(framesLeft - 1))
    }
    frame = requestAnimationFrame(() => center(SETTLING_FRAMES))
    return () => cancelAnimationFrame(frame)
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
      <mark aria-current="true" {@attach reveal}>{text.slice(start, end)}</mark>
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
