<script lang="ts">
  import type { SourceClass } from '../../main/api/types.ts'
  import ClassBadge from '../shared/ClassBadge.svelte'
  import { SOURCE_CLASSES } from '../shared/source-classes.ts'

  const { value }: { value: SourceClass } = $props()
</script>

<p class="muted"><ClassBadge {value} named /> {SOURCE_CLASSES[value].rule}</p>

<style>
  p {
    font-size: var(--size-note);
  }
</style>
