<script lang="ts">
  import { tick } from 'svelte'
  import type { WeighedLayer } from '../../main/api/types.ts'
  import { quoteTitles } from '../editor/text.ts'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import Confirm from '../shared/Confirm.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import CustomLayerRow from './CustomLayerRow.svelte'
  import { layerKey } from './layer-key.ts'
  import { RowDrag } from './row-drag.svelte.ts'

  const ROWS_PER_TASK = 6

  const { reader }: { reader: Reader } = $props()
  const { instructions } = getWorkspace()
  const { layers } = $derived(instructions)
  const drag = new RowDrag(move)
  let announcement = $state('')
  let doomed = $state.raw<WeighedLayer | null>(null)
  let drawnCount = $state(ROWS_PER_TASK)

  // Drawing a full list at once would hold the page.
  $effect(() => {
    if (drawnCount === Infinity) return
    const next = drawnCount < layers.length ? drawnCount + ROWS_PER_TASK : Infinity
    const timer = setTimeout(() => (drawnCount = next))
    return () => clearTimeout(timer)
  })

  async function move(from: number, to: number) {
    const layer = layers[from]
    if (!layer || !layers[to] || from === to) return
    const focused = document.activeElement as HTMLElement | null
    void instructions.move(layer.id, to)
    announcement = `${layer.title} moved to position ${to + 1} of ${layers.length}`
    // An element that is moved in the page loses the focus.
    await tick()
    focused?.focus()
  }

  function remove(isConfirmed: boolean) {
    const layer = doomed
    doomed = null
    if (!isConfirmed || !layer) return
    const index = layers.findIndex(({ id }) => id === layer.id)
    const neighbour = layers[index + 1] ?? layers[index - 1]
    void instructions.delete(layer.id)
    if (neighbour) reader.select(layerKey(neighbour.id))
    document.getElementById(neighbour ? `layer-${layerKey(neighbour.id)}` : 'add-layer')?.focus()
  }
</script>

<svelte:window onkeydown={(event) => event.key === 'Escape' && drag.cancel()} />

{#if layers.length > 0}
  <ul aria-label="Custom layers">
    {#each layers.slice(0, drawnCount) as layer, index (layer.id)}
      <CustomLayerRow
        {layer}
        {index}
        {reader}
        {drag}
        onmove={(to) => move(index, to)}
        ondelete={() => (doomed = layer)}
      />
    {/each}
  </ul>
{/if}
<p class="visually-hidden" aria-live="polite">{announcement}</p>

{#if doomed}
  <Confirm title="Delete {quoteTitles([doomed])}?" action="Delete" isDestructive onanswer={remove}>
    <p>New sessions no longer get its text. Undo puts it back in the same position.</p>
  </Confirm>
{/if}
