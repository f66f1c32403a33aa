<script lang="ts">
  import { onMount } from 'svelte'
  import LoginOption from '../proxy/LoginOption.svelte'
  import { ProxyStore } from '../proxy/proxy-store.svelte.ts'
  import Banner from '../shared/Banner.svelte'
  import Facts from '../shared/Facts.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import Section from './Section.svelte'

  const proxy = new ProxyStore(getWorkspace())
  onMount(() => proxy.follow())
</script>

<Section title="Proxy" about="Started at login, it is there before Codex needs it.">
  {#if proxy.value}
    {const { state, url, isConnected, startsAtLogin } = $derived(proxy.value)}
    <Facts>
      <dt>State</dt>
      <dd>{state.kind === 'off' ? 'Off' : `Running at ${url}`}</dd>
      <dt>Codex</dt>
      <dd>{isConnected ? 'Connected' : 'Not connected'}</dd>
    </Facts>
    <LoginOption isOn={startsAtLogin} onchange={(isOn) => proxy.setAtLogin(isOn)} />
  {:else if proxy.error}
    <Banner tone="danger">{proxy.error.message}</Banner>
  {/if}
</Section>
