<script lang="ts">
  import { onMount } from 'svelte'
  import { formatShare } from './format.ts'
  import Meter from './Meter.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { api } = getWorkspace()
  let read = $state.raw<{ done: number; total: number | null } | null>(null)

  onMount(() =>
    api.on('progress', ({ progress }) => {
      if (progress?.call.startsWith('sessions.')) read = progress
    }),
  )
</script>

{#if read?.total && read.done < read.total}
  {const text = $derived(`${formatShare(read.done, read.total)} indexed`)}
  <div class="muted figure">
    <Meter label="Indexing" {text} limit={read.total} parts={[{ amount: read.done }]} />
    {text}
  </div>
{/if}

<style>
  div {
    --meter-height: 6px;
    display: grid;
    grid-template-columns: 110px auto;
    align-items: center;
    gap: 8px;
    font-size: var(--size-note);
  }
</style>
