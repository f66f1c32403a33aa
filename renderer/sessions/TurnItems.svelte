<script lang="ts">
  import { untrack } from 'svelte'
  import type { SessionItem, Turn } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { formatNumber } from '../shared/format.ts'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import { coalesce } from '../state/coalesce.ts'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import ItemList from './ItemList.svelte'

  const PAGE = 100

  const { sessionId, turn }: { sessionId: string; turn: Turn } = $props()
  const { api } = getWorkspace()
  const items = new Resource<readonly SessionItem[]>()
  const { number, items: count } = $derived(turn)
  let paged = $state.raw({ number: -1, offset: 0 })
  const offset = $derived(paged.number === number ? paged.offset : 0)

  const read = coalesce(() =>
    items.load(api.call('session.items', { id: sessionId, turn: number, offset, limit: PAGE })),
  )

  $effect(() => {
    void [number, count, offset]
    untrack(() => void read())
  })
</script>

<div aria-busy={items.isLoading}>
  <ItemList label="Items of the turn" {sessionId} items={items.value ?? []} />
</div>
{#if items.error}
  <PaneSummary>
    <Banner tone="danger" title="This turn could not be read">{items.error.message}</Banner>
  </PaneSummary>
{:else if count > PAGE}
  <p class="muted figure">
    <span>
      {formatNumber(offset + 1)} to {formatNumber(Math.min(count, offset + PAGE))} of {formatNumber(
        count,
      )}
    </span>
    <Button disabled={offset === 0} onclick={() => (paged = { number, offset: offset - PAGE })}>
      Earlier
    </Button>
    <Button
      disabled={offset + PAGE >= count}
      onclick={() => (paged = { number, offset: offset + PAGE })}
    >
      Later
    </Button>
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 10px var(--gutter);
  }
  span {
    flex: 1;
  }
</style>
