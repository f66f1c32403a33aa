<script lang="ts">
  import { onMount } from 'svelte'
  import LoginOption from '../proxy/LoginOption.svelte'
  import { ProxyStore } from '../proxy/proxy-store.svelte.ts'
  import Banner from '../shared/Banner.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import Section from './Section.svelte'

  const proxy = new ProxyStore(getWorkspace())
  onMount(() => proxy.follow())
</script>

<Section title="Login" about="So that the proxy is there before Codex needs it.">
  {#if proxy.value}
    <LoginOption isOn={proxy.value.startsAtLogin} onchange={(isOn) => proxy.setAtLogin(isOn)} />
  {:else if proxy.error}
    <Banner tone="danger">{proxy.error.message}</Banner>
  {/if}
</Section>
