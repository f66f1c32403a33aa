<script lang="ts">
  import type { Miss } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { formatCount } from '../shared/format.ts'

  const { misses }: { misses: readonly Miss[] } = $props()
  const count = $derived(misses.flatMap(({ sessionIds }) => sessionIds).length)
</script>

{#if count > 0}
  <Badge
    tone={misses.every(({ replacedBy }) => replacedBy) ? 'neutral' : 'warning'}
    title={misses.map(({ summary }) => summary).join('\n')}
  >
    Not in {formatCount(count, 'session')}
  </Badge>
{/if}
