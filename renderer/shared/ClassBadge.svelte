<script lang="ts">
  import type { SourceClass } from '../../main/api/types.ts'
  import Badge from './Badge.svelte'
  import { SOURCE_CLASSES } from './source-classes.ts'

  const { value, named = false }: { value: SourceClass; named?: boolean } = $props()
  const { name, rule } = $derived(SOURCE_CLASSES[value])
</script>

<Badge tone={value === 'L1A' ? 'good' : 'neutral'} title="{name}. {rule}">
  {value}{named && value !== 'unknown' ? ` · ${name}` : ''}
</Badge>
