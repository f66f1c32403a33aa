<script lang="ts">
  import type { Reader } from '../prompt/reader.svelte.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  /** Also asks for all that the Prompt view shows from sessions, after the sizes are shown. */
  const { reader }: { reader: Reader } = $props()
  const { api, stack, instructions, navigation } = getWorkspace()
  const { seen, delivery } = $derived(reader)
  const isMeasured = $derived(stack.value?.totals?.outdated === false)
  const configured = $derived(JSON.stringify([instructions.saved.value, instructions.bases.value]))

  const readSeen = () => seen.load(api.call('seen.prompt', { target: stack.target }))
  const readDelivery = () => delivery.load(api.call('seen.delivery', {}))

  function afterPaint(read: () => unknown) {
    const request = setTimeout(read)
    return () => clearTimeout(request)
  }

  $effect(() => {
    void stack.target
    seen.value = null
    if (isMeasured) return afterPaint(readSeen)
  })
  $effect(() => {
    void configured
    delivery.value = null
    return afterPaint(readDelivery)
  })
</script>

<svelte:window
  onfocus={() => Promise.all([seen.isLoading || readSeen(), delivery.isLoading || readDelivery()])}
/>

{#each delivery.value?.misses ?? [] as miss (miss)}
  <Banner tone={miss.replacedBy ? 'info' : 'warning'} title={miss.summary}>
    <p>{miss.cause}</p>
    {#snippet actions()}
      <Button onclick={() => navigation.open('sessions', miss.sessionIds[0])}>
        Open the session
      </Button>
    {/snippet}
  </Banner>
{/each}
{#if seen.error ?? delivery.error}
  <Banner tone="info" title="Your sessions could not be read">
    <p>{(seen.error ?? delivery.error)?.message}</p>
  </Banner>
{/if}
