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
    current !== undefined && current.start >= block.start && current.start < block.end,
  )
  const currentHere = $derived(
    current && current.end > block.start && current.start < block.end ? current : undefined,
  )
  // Only blocks near the viewport get their hits marked, however many hits there are.
  let isNear = $state(false)
  // Filling anew ends the user's selection, so these change only when the marks do.
  const marked = $derived((isNear || holdsCurrent) && hits.length > 0 ? hits : null)
  const { start: from, end: to } = $derived(block)
  const whole = $derived(text)

  /** By hand, since one letter has hundreds of hits in a block, and Svelte keeps effects for each. */
  function fill(element: HTMLElement) {
    const content = new DocumentFragment()
    for (const { start, end, hit } of markBlock({ start: from, end: to }, marked ?? [])) {
      const holder = hit ? content.appendChild(document.createElement('mark')) : content
      holder.append(whole.slice(start, end))
      if (hit && hit === currentHere) content.lastElementChild!.ariaCurrent = 'true'
    }
    element.replaceChildren(content)
    const mark = holdsCurrent && element.querySelector('[aria-current]')
    return mark ? reveal(mark, 'center') : undefined
  }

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
  {@attach fill}
></div>

<style>
  div {
    content-visibility: auto;
  }
  .shown {
    content-visibility: visible;
  }
  div :global(mark) {
    border-radius: 2px;
    background: var(--hit);
    color: inherit;
  }
  div :global(mark[aria-current]) {
    background: var(--hit-current);
    color: var(--on-hit-current);
  }
</style>
