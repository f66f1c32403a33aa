<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import { onMount } from 'svelte'
  import type { Ailment } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Section from './Section.svelte'

  const VIEW_NAMES = { prompt: 'Prompt', proxy: 'Proxy', provenance: 'Provenance' }

  const { api, navigation } = getWorkspace()
  const ailments = new Resource<readonly Ailment[]>()
  const check = () => ailments.load(api.call('installation.check', {}))

  onMount(() => {
    const stops = (['prompt', 'proxy', 'damage', 'history'] as const).map((changed) =>
      api.on(changed, check),
    )
    void check()
    return () => stops.forEach((stop) => stop())
  })
</script>

<Section title="Health" about="Codex, its configuration, the proxy and this app’s own files.">
  {#each ailments.value ?? [] as { severity, title, cause, remedy }, index (index)}
    {const view = $derived(remedy.view)}
    {#snippet open()}
      <Button onclick={() => view && navigation.open(view)}>Open {view && VIEW_NAMES[view]}</Button>
    {/snippet}
    <Banner
      tone={severity === 'problem' ? 'danger' : 'warning'}
      {title}
      actions={view ? open : undefined}
    >
      <p class="cause">{cause}</p>
    </Banner>
  {:else}
    {#if ailments.error}
      <Banner tone="danger" title="The check failed">{ailments.error.message}</Banner>
    {:else if ailments.value}
      <p class="well" role="status"><CircleCheck /> Nothing is wrong.</p>
    {:else}
      <p class="muted" aria-busy="true">Checking…</p>
    {/if}
  {/each}
</Section>

<style>
  .cause {
    white-space: pre-wrap;
  }
  .well {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .well > :global(svg) {
    color: var(--good);
  }
</style>
