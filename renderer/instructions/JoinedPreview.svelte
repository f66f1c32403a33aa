<script lang="ts">
  import type { Writing } from '../../main/api/types.ts'
  import Scroller from '../editor/Scroller.svelte'
  import { titleOf } from '../editor/text.ts'
  import { reveal } from '../shared/reveal.ts'

  interface Props {
    sections: readonly (Writing & { readonly key: string })[]
    /** The key of the section that is being edited. */
    current: string
  }

  const CHARACTERS_A_LINE = 110

  const { sections, current }: Props = $props()
  const linesOf = (body: string) =>
    Math.max(body.split('\n').length, Math.ceil(body.length / CHARACTERS_A_LINE))
</script>

<Scroller label="Joined preview">
  {#each sections as section (section.key)}
    <div
      class="verbatim"
      title={titleOf(section)}
      style:contain-intrinsic-block-size="auto {linesOf(section.body)}lh"
      aria-current={section.key === current}
      {@attach (element) => (section.key === current ? reveal(element, 'nearest') : undefined)}
    >
      {section.body}
    </div>
  {:else}
    <p class="muted">No layer is switched on, so nothing is sent.</p>
  {/each}
</Scroller>

<style>
  div,
  p {
    padding: 0.5lh var(--gutter);
  }
  div {
    color: var(--text-soft);
    font: var(--size-note) / 1.65 var(--font-mono);
    tab-size: 4;
    content-visibility: auto;
  }
  [aria-current='true'] {
    background: color-mix(in srgb, var(--family) 9%, transparent);
    box-shadow: inset 2px 0 var(--family);
    color: var(--text);
  }
</style>
