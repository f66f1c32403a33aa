<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { onMount } from 'svelte'
  import type { Traffic } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import ConversationList from './ConversationList.svelte'
  import ConversationPane from './ConversationPane.svelte'
  import { ProxyStore } from './proxy-store.svelte.ts'
  import ProxyHeader from './ProxyHeader.svelte'
  import OptionsPane from './OptionsPane.svelte'

  const POLL_MS = 2000

  const workspace = getWorkspace()
  const { api, navigation } = workspace
  const proxy = new ProxyStore(workspace)
  const traffic = new Resource<Traffic | null>()
  const readTraffic = () => traffic.load(api.call('proxy.traffic', {}))

  const kind = $derived(proxy.value?.state.kind)
  const selected = $derived(
    traffic.value?.conversations.find(({ key }) => key === navigation.selected.proxy),
  )

  onMount(() => proxy.follow())
  onMount(() => api.on('traffic', readTraffic))

  $effect(() => {
    if (kind) void readTraffic()
    if (kind !== 'elsewhere') return
    // Another process announces nothing to this one.
    const poll = setInterval(() => void Promise.all([proxy.read(), readTraffic()]), POLL_MS)
    return () => clearInterval(poll)
  })
</script>

<svelte:window onfocus={() => proxy.read()} />

{#if proxy.value}
  {const report = $derived(proxy.value)}
  <ProxyHeader {proxy} {report} traffic={traffic.value} />
  <SplitView share={38}>
    {#snippet list()}
      <ConversationList {report} {selected} traffic={traffic.value} error={traffic.error} />
    {/snippet}
    {#snippet pane()}
      {#if selected}
        {#key selected.key}<ConversationPane conversation={selected} rules={report.rules} />{/key}
      {:else}
        <OptionsPane {proxy} {report} traffic={traffic.value} />
      {/if}
    {/snippet}
  </SplitView>
{:else if proxy.error}
  <EmptyState icon={TriangleAlert} title="The proxy’s state could not be read">
    <p role="alert">{proxy.error.message}</p>
    {#snippet actions()}<Button onclick={() => proxy.read()}>Try again</Button>{/snippet}
  </EmptyState>
{:else}
  <Skeleton label="Looking for the proxy" />
{/if}
