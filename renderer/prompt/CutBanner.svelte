<script lang="ts">
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { isSent } from './rows.ts'

  /** A measurement shows only what arrived, so without this a cut file would look whole. */
  const { api, navigation, stack } = getWorkspace()
  const losses = new Resource<string | null>()
  const sent = $derived(
    stack.value?.rows.filter(isSent).find(({ id }) => id === 'agents_md.instructions')?.content
      .text,
  )

  function read() {
    const { target } = stack
    void losses.load(
      sent === undefined ? { ok: true, value: null } : api.call('losses.read', { target }),
    )
  }

  $effect(read)
</script>

<!-- An edit past the cut changes nothing that is sent. -->
<svelte:window onfocus={read} />

{#if losses.value}
  <Banner tone="warning" title="Some of your instructions never arrive">
    <p>{losses.value}</p>
    {#snippet actions()}
      <Button onclick={() => navigation.open('project')}>See why</Button>
    {/snippet}
  </Banner>
{/if}
