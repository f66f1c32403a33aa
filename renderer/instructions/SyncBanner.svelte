<script lang="ts">
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { instructions } = getWorkspace()
  const { value, error } = $derived(instructions.saved)
  const sync = $derived(value?.sync)
  let dialog = $state<'import' | 'repair' | null>(null)
  const onclose = () => (dialog = null)
</script>

{#if sync?.state === 'foreign'}
  <Banner tone="info" title="You already have instructions in config.toml">
    <p>They are never overwritten. Import them as a layer to edit them or add more.</p>
    {#snippet actions()}<Button onclick={() => (dialog = 'import')}>Import…</Button>{/snippet}
  </Banner>
{:else if sync?.state === 'drift'}
  <Banner tone="warning" title={sync.title}>
    <p>{sync.explanation}</p>
    {#snippet actions()}<Button onclick={() => (dialog = 'repair')}>Repair…</Button>{/snippet}
  </Banner>
{:else if sync?.state === 'unreadable' || error}
  <Banner tone="danger" title="Your layers could not be read">
    <p>{sync?.state === 'unreadable' ? sync.explanation : error?.message}</p>
    {#snippet actions()}<Button onclick={() => instructions.read()}>Try again</Button>{/snippet}
  </Banner>
{/if}

{#if dialog === 'import'}
  {#await import('./LayerImport.svelte') then { default: LayerImport }}
    <LayerImport {onclose} />
  {/await}
{:else if dialog === 'repair'}
  {#await import('./RepairDialog.svelte') then { default: RepairDialog }}
    <RepairDialog {onclose} />
  {/await}
{/if}
