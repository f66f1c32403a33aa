<script lang="ts">
  import type { Reader } from '../prompt/reader.svelte.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { reader }: { reader: Reader } = $props()
  const { instructions } = getWorkspace()
  const { value, error } = $derived(instructions.saved)
  const isRead = $derived(Boolean(value ?? error))
  const isEmpty = $derived(value?.sync.state === 'in-step' && instructions.layers.length === 0)
</script>

<div data-family="custom">
  <GroupHeading
    title="Custom layers"
    aside={isEmpty ? 'none yet; Add layer appends your own text' : 'added to Codex’s instructions'}
  />
  {#if isRead}
    {#await import('./CustomLayerGroup.svelte') then { default: CustomLayerGroup }}
      <CustomLayerGroup {reader} />
    {/await}
  {/if}
</div>
