<script lang="ts">
  import { splitBlocks, type Span } from './text-blocks.ts'
  import TextBlock from './TextBlock.svelte'

  interface Props {
    text: string
    hits?: readonly Span[]
    /** The index of the hit to bring into view. */
    current?: number | null
  }

  const { text, hits = [], current = null }: Props = $props()
</script>

<div data-text>
  {#each splitBlocks(text) as block, index (index)}
    <TextBlock {text} {block} {hits} current={current === null ? undefined : hits[current]} />
  {/each}
</div>

<style>
  div {
    flex: none;
    padding: 14px var(--gutter) var(--gutter);
    font: var(--size-note) / 1.65 var(--font-mono);
    tab-size: 4;
  }
</style>
