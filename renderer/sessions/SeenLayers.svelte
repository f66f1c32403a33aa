<script lang="ts">
  import type { SessionDetail } from '../../main/api/types.ts'
  import CostBar from '../shared/CostBar.svelte'
  import { formatCount } from '../shared/format.ts'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import ItemList from './ItemList.svelte'

  const { detail }: { detail: SessionDetail } = $props()
  const { layers, notes, summary } = $derived(detail)
  const totalTokens = $derived(layers.reduce((sum, { tokens }) => sum + tokens, 0))
  let openRef = $state<string>()
</script>

<PaneSummary>
  {#if layers.length > 0}
    <p>
      <strong>{formatCount(totalTokens, 'token')}</strong>
      in {formatCount(layers.length, 'layer')} came before the first word
    </p>
    <CostBar
      layers={layers.map((layer) => ({ ...layer, key: layer.ref }))}
      {totalTokens}
      selectedKey={openRef}
      onselect={(ref) => (openRef = ref)}
    />
  {:else}
    <p>This session’s file records no layers.</p>
  {/if}
  {#each notes as note (note)}<p class="note muted">{note}</p>{/each}
</PaneSummary>
<ItemList label="Layers received" sessionId={summary.id} items={layers} bind:openRef />

<style>
  strong {
    color: var(--text);
  }
  .note {
    font-size: var(--size-note);
  }
</style>
