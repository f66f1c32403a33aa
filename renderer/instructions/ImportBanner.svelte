<script lang="ts">
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { instructions } = getWorkspace()
  let isImporting = $state(false)
</script>

{#if instructions.saved.value?.sync.state === 'foreign'}
  <Banner tone="info" title="You already have instructions in config.toml">
    <p>They are never overwritten. Import them as a layer to edit them or add more.</p>
    {#snippet actions()}<Button onclick={() => (isImporting = true)}>Import…</Button>{/snippet}
  </Banner>
{/if}

{#if isImporting}
  {#await import('./LayerImport.svelte') then { default: LayerImport }}
    <LayerImport onclose={() => (isImporting = false)} />
  {/await}
{/if}
