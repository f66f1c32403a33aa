<script lang="ts">
  import { onMount } from 'svelte'
  import { formatShare } from './format.ts'
  import Progress from './Progress.svelte'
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
  <Progress label="Indexing" {text} done={read.done} total={read.total} />
{/if}
