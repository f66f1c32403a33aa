<script lang="ts">
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { instructions, stack } = getWorkspace()
  const { value, error } = $derived(instructions.saved)
  const sync = $derived(value?.sync)
  const failure = $derived(sync?.state === 'unreadable' ? sync.explanation : error?.message)
  let isRepairing = $state(false)
</script>

{#if sync?.state === 'drift'}
  <Banner tone="warning" title={sync.title}>
    <p>{sync.explanation}</p>
    {#snippet actions()}<Button onclick={() => (isRepairing = true)}>Repair…</Button>{/snippet}
  </Banner>
{:else if failure && !stack.isProblem(failure)}
  <Banner tone="danger" title="Your layers could not be read">
    <p>{failure}</p>
    {#snippet actions()}<Button onclick={() => instructions.read()}>Try again</Button>{/snippet}
  </Banner>
{/if}

{#if isRepairing}
  {#await import('./RepairDialog.svelte') then { default: RepairDialog }}
    <RepairDialog onclose={() => (isRepairing = false)} />
  {/await}
{/if}
