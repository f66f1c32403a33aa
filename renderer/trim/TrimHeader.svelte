<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { TrimPlan } from '../../main/api/types.ts'
  import BeforeAfterBar from '../shared/BeforeAfterBar.svelte'
  import { formatCount, formatNumber, formatShare } from '../shared/format.ts'
  import ViewHeader from '../shared/ViewHeader.svelte'

  interface Props {
    plan: TrimPlan
    /** Ends the sentence when the plan holds no lever. */
    otherwise: string
    actions: Snippet
    children: Snippet
  }

  const { plan, otherwise, actions, children }: Props = $props()
  const { ids, before, after, savedTokens, savedBytes, windowTokens } = $derived(plan)
</script>

<ViewHeader {actions}>
  {#snippet headline()}
    {#if ids.length > 0}
      {formatCount(Math.abs(savedTokens), 'token')}
      {savedTokens < 0 ? 'more' : 'fewer'}
      <span>
        per request, {formatShare(Math.abs(savedTokens), windowTokens)} of the window
      </span>
    {:else}
      {formatCount(before.tokens, 'token')} <span>per request{otherwise}</span>
    {/if}
  {/snippet}
  {#snippet detail()}
    {#if ids.length > 0}
      {formatShare(Math.abs(savedTokens), before.tokens)} of the prompt ·
      <span data-saved-bytes={savedBytes}>{formatCount(Math.abs(savedBytes), 'byte')}</span>
    {:else}
      {formatCount(before.bytes, 'byte')}
    {/if}
    · {formatNumber(windowTokens)}-token window · measured
  {/snippet}
  <BeforeAfterBar {before} {after} beforeLabel="Now" />
  {@render children()}
</ViewHeader>
