<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  /** `children` follow the group, and appear with it so that it never pushes them down. */
  const { reader, children }: { reader: Reader; children: Snippet } = $props()
  const { instructions } = getWorkspace()
  const isRead = $derived(Boolean(instructions.saved.value ?? instructions.saved.error))
</script>

{#if isRead}
  {#await import('./CustomLayerGroup.svelte') then { default: CustomLayerGroup }}
    <CustomLayerGroup {reader} />
    {@render children()}
  {/await}
{/if}
