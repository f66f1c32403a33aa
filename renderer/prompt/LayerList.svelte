<script lang="ts">
  import { tick } from 'svelte'
  import CustomLayers from '../instructions/CustomLayers.svelte'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { listKeys } from '../shared/list-keys.ts'
  import LayerRow from './LayerRow.svelte'
  import type { Reader } from './reader.svelte.ts'
  import { flatten, type Group } from './rows.ts'

  const { reader }: { reader: Reader } = $props()
  const largestTokens = $derived(Math.max(1, ...reader.sent.map((row) => row.content.tokens)))

  // A row that changes group is built anew, which would drop the focus from its switch.
  $effect.pre(() => {
    void reader.groups
    const focused = document.activeElement
    void tick().then(() => {
      if (focused && !focused.isConnected)
        document.getElementById(focused.id)?.focus({ preventScroll: true })
    })
  })
</script>

{#snippet list(groups: readonly Group[])}
  {#each groups as { title, aside, entries } (title)}
    <div>
      <GroupHeading {title} {aside} />
      <ul aria-label={title}>
        {#each flatten(entries, (entry) => reader.expanded.has(entry.key)) as entry (entry.key)}
          <LayerRow {entry} {reader} {largestTokens} />
        {/each}
      </ul>
    </div>
  {/each}
{/snippet}

<!-- Custom layers are read after the first sizes are shown, so they come below those. -->
<section class="scroller" aria-label="Layers" {@attach listKeys}>
  {@render list(reader.groups.slice(0, 1))}
  <CustomLayers {reader}>{@render list(reader.groups.slice(1))}</CustomLayers>
</section>

<style>
  section {
    overflow-anchor: none;
    scroll-padding-top: 28px;
  }
</style>
