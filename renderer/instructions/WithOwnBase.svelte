<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import type { Snippet } from 'svelte'
  import type { OwnBase } from '../../main/api/types.ts'
  import EmptyState from '../shared/EmptyState.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import type { Resource } from '../state/resource.svelte.ts'

  const { own, children }: { own: Resource<OwnBase>; children: Snippet<[OwnBase]> } = $props()
</script>

{#if own.value}
  {@render children(own.value)}
{:else if own.error}
  <EmptyState icon={TriangleAlert} title="Codex’s own prompt could not be read">
    <p role="alert">{own.error.message}</p>
  </EmptyState>
{:else}
  <Skeleton label="Measuring Codex’s own prompt" />
{/if}
