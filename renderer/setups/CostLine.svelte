<script lang="ts">
  import type { Family, PromptSize, Reply } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { tokensByFamily } from '../shared/families.ts'
  import { formatDelta, formatNumber } from '../shared/format.ts'
  import StackedBar from '../shared/StackedBar.svelte'
  import type { standingOf } from './vocabulary.ts'

  interface Props {
    name: string
    standing?: ReturnType<typeof standingOf>
    cost: Reply<PromptSize> | undefined
    against?: PromptSize
    /** The tokens that fill the width. */
    scale: number
    /** In the order that every bar follows. */
    families: readonly Family[]
  }

  const { name, standing, cost, against, scale, families }: Props = $props()
  const size = $derived(cost?.ok ? cost.value : undefined)
  const sums = $derived(tokensByFamily(size?.layers ?? []))
  const change = $derived(size && against ? size.tokens - against.tokens : 0)
</script>

<div class="words" aria-busy={!cost}>
  <span class="name truncate">{name}</span>
  {#if standing}<Badge tone={standing.tone}>{standing.label}</Badge>{/if}
  <span class="cost figure muted">
    {#if size}
      {#if change !== 0}<span class={{ saves: change < 0 }}>{formatDelta(change)}</span>{/if}
      <span><strong>{formatNumber(size.tokens)}</strong> tok</span>
    {:else}
      {cost ? 'Not measured' : 'Measuring…'}
    {/if}
  </span>
</div>
<div class="track">
  <StackedBar style="width: {((size?.tokens ?? 0) / scale) * 100}%">
    {#each families.filter((family) => sums.get(family)) as family (family)}
      <span data-family={family} style:flex-grow={sums.get(family)}></span>
    {/each}
  </StackedBar>
</div>

<style>
  .words {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 30px;
  }
  .name,
  strong {
    color: var(--text);
    font-size: var(--size-body);
    font-weight: 500;
  }
  .cost {
    display: flex;
    align-items: baseline;
    gap: 10px;
    margin-left: auto;
    font-size: var(--size-note);
  }
  .saves {
    color: var(--good);
  }
  .track {
    --stack-height: calc(var(--gutter) - 2px);
    margin-bottom: 8px;
    border-radius: var(--radius);
    background: repeating-linear-gradient(135deg, var(--line) 0 1px, transparent 1px 6px);
  }
</style>
