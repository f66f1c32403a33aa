<script lang="ts">
  import ScanSearch from '@lucide/svelte/icons/scan-search'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { untrack } from 'svelte'
  import type { SessionDetail } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Pane from '../shared/Pane.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import { coalesce } from '../state/coalesce.ts'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Compare from './Compare.svelte'
  import SeenLayers from './SeenLayers.svelte'
  import type { SessionPages } from './session-pages.svelte.ts'
  import SessionFacts from './SessionFacts.svelte'
  import Timeline from './Timeline.svelte'

  const TABS = { timeline: 'Timeline', layers: 'Layers', compare: 'Compare', facts: 'Details' }

  const { id, pages }: { id: string; pages: SessionPages } = $props()
  const { api, navigation } = getWorkspace()
  const reading = new Resource<SessionDetail>()
  let tab = $state<keyof typeof TABS>('timeline')
  let readId = $state<string>()
  const detail = $derived(readId === id ? reading.value : null)
  const fileBytes = $derived(
    pages.rows.find(({ session }) => session?.id === id)?.session?.fileBytes,
  )

  async function read() {
    const asked = id
    await reading.load(api.call('session.read', { id }))
    if (asked !== id || reading.isLoading) return
    readId = asked
    if (reading.value && fileBytes === undefined) await pages.locate(reading.value.summary)
  }
  const follow = coalesce(read)

  $effect(() => {
    if (id) untrack(() => void read())
  })

  const isBehind = $derived(detail !== null && (fileBytes ?? 0) > detail.summary.fileBytes)
  $effect(() => {
    if (isBehind && fileBytes) void follow()
  })
</script>

<Pane label="Selected session">
  {#snippet title()}
    <span class="truncate" dir="auto">{pages.titles.get(id) || 'Session'}</span>
    <Badge title="From this session’s own file">seen</Badge>
  {/snippet}
  {#snippet actions()}
    <Button icon={ScanSearch} disabled={!detail} onclick={() => navigation.open('provenance', id)}>
      Review writes
    </Button>
  {/snippet}
  <div class="tabs">
    <Segmented
      label="Part of the session"
      options={TABS}
      value={tab}
      onchange={(to) => (tab = to)}
    />
  </div>
  {#if detail}
    {#key id}
      {#if tab === 'timeline'}
        <Timeline {detail} />
      {:else if tab === 'layers'}
        <SeenLayers {detail} />
      {:else if tab === 'compare'}
        <Compare {id} />
      {:else}
        <SessionFacts {detail} />
      {/if}
    {/key}
  {:else if reading.error && readId === id}
    <EmptyState icon={TriangleAlert} title="This session could not be read">
      <p role="alert">{reading.error.message}</p>
      {#snippet actions()}<Button onclick={read}>Try again</Button>{/snippet}
    </EmptyState>
  {:else}
    <Skeleton label="Reading the session" />
  {/if}
</Pane>

<style>
  .tabs {
    display: flex;
    padding: 10px var(--gutter) 0;
  }
</style>
