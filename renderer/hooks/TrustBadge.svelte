<script lang="ts">
  import type { Hook } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'

  const { hook }: { hook: Hook } = $props()
</script>

<Badge tone={hook.skipped ? 'warning' : 'good'}>
  {hook.skipped?.label.toLowerCase() ?? hook.trust}
</Badge>
