<script lang="ts">
  import type { ProxyReport, Traffic } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Confirm from '../shared/Confirm.svelte'
  import { formatCount } from '../shared/format.ts'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ConnectDialog from './ConnectDialog.svelte'
  import type { ProxyStore } from './proxy-store.svelte.ts'
  import Route from './Route.svelte'

  interface Props {
    proxy: ProxyStore
    report: ProxyReport
    traffic: Traffic | null
  }

  const { proxy, report, traffic }: Props = $props()
  const { api, toasts } = getWorkspace()
  const { kind } = $derived(report.state)
  const isRouted = $derived(report.isConnected && !report.notRouted)
  const startProblem = $derived(report.state.kind === 'off' ? report.state.problem : null)
  let dialog = $state<'connect' | 'stop' | null>(null)

  async function start() {
    const reply = await api.call('proxy.start', {})
    await proxy.read()
    // Most refusals come back in the report, and so in a banner.
    if (!reply.ok && reply.error.message !== startProblem)
      toasts.fail('The proxy could not start', reply.error)
  }

  const stop = () => proxy.change('Could not stop the proxy', 'proxy.stop', {})

  async function askToStop() {
    await proxy.read()
    if (report.liveConversations > 0) dialog = 'stop'
    else await stop()
  }

  async function disconnect() {
    if (!(await proxy.change('Could not disconnect Codex', 'proxy.disconnect', {}))) return
    const detail = 'Running sessions go on through the proxy until they end.'
    toasts.show({ tone: 'good', title: 'Codex is disconnected', detail })
  }
</script>

<ViewHeader>
  {#snippet headline()}
    {#if kind === 'off'}
      {isRouted ? 'Codex points at a proxy that is off' : 'The proxy is off'}
    {:else}
      {isRouted ? 'Codex goes through the proxy' : 'The proxy is ready for Codex'}
    {/if}
  {/snippet}
  {#snippet detail()}
    {#if traffic?.requests}
      {formatCount(traffic.requests, 'request')} in
      {formatCount(traffic.conversationCount, 'conversation')} · seen on the wire, kept in memory only
    {:else}
      It keeps each conversation’s skills catalog stable, and shows what was cached.
    {/if}
  {/snippet}
  {#snippet actions()}
    <Button
      variant={kind === 'off' ? 'primary' : 'default'}
      onclick={kind === 'running' ? askToStop : start}
    >
      {#if kind === 'running'}Stop{:else if kind === 'off'}Start{:else}Run it here{/if}
    </Button>
    <Button
      variant={kind === 'off' || report.isConnected ? 'default' : 'primary'}
      disabled={!report.isConnected && (kind === 'off' || report.notRouted !== null)}
      onclick={report.isConnected ? disconnect : () => (dialog = 'connect')}
    >
      {report.isConnected ? 'Disconnect' : 'Connect…'}
    </Button>
  {/snippet}
  <Route {report} {isRouted} />
  {#if report.rules.problem}
    <Banner tone="danger" title="The catalog rule cannot be read">{report.rules.problem}</Banner>
  {/if}
  {#if startProblem && startProblem !== report.rules.problem}
    <Banner tone="danger" title="The proxy could not start">{startProblem}</Banner>
  {/if}
  {#if report.notRouted}
    <Banner tone="warning" title="Codex would not use the proxy">{report.notRouted}</Banner>
  {:else if kind === 'off' && isRouted}
    <Banner tone="danger" title="Codex cannot reach its model">
      Start the proxy, or disconnect to give Codex its earlier address back.
    </Banner>
  {/if}
</ViewHeader>

{#if dialog === 'connect'}
  <ConnectDialog {proxy} {report} onclose={() => (dialog = null)} />
{:else if dialog === 'stop'}
  <Confirm
    title="Stop the proxy?"
    action="Stop anyway"
    isDestructive
    onanswer={(isConfirmed) => {
      dialog = null
      if (isConfirmed) void stop()
    }}
  >
    <p>
      {formatCount(report.liveConversations, 'conversation')} used it in the last ten minutes. A running
      Codex keeps the proxy’s address, and will wait for it until you restart that Codex and resume. New
      sessions are not affected.
    </p>
  </Confirm>
{/if}
