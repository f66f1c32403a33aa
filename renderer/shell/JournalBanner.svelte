<script lang="ts">
  import { onMount } from 'svelte'
  import type { Outputs } from '../../main/api/types.ts'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { api, toasts } = getWorkspace()
  const journal = new Resource<Outputs['journal.read']>()
  const read = () => journal.load(api.call('journal.read', {}))

  onMount(() => {
    void read()
    const stops = [api.on('prompt', read), api.on('instructions', read)]
    return () => stops.forEach((stop) => stop())
  })

  // A refused write may be the first sign of a journal that another program left.
  $effect(() => {
    if (toasts.shown.at(-1)?.tone === 'danger') void read()
  })
</script>

<svelte:window onfocus={read} />

{#if journal.value}
  {#await import('./Recovery.svelte') then { default: Recovery }}
    <Recovery journal={journal.value} onsettled={read} />
  {/await}
{/if}
