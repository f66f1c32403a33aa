<script lang="ts">
  import type { SkillCounts, SkillStatus } from '../../main/api/types.ts'
  import { formatNumber } from '../shared/format.ts'
  import Legend from '../shared/Legend.svelte'
  import StackedBar from '../shared/StackedBar.svelte'
  import StatusMark from './StatusMark.svelte'
  import { STATUS_NAMES, STATUSES } from './vocabulary.ts'

  interface Props {
    counts: SkillCounts
    chosen?: SkillStatus | null
    /** Makes the legend a filter. */
    onchoose?: (status: SkillStatus | null) => void
  }

  const { counts, chosen = null, onchoose }: Props = $props()
  const present = $derived(STATUSES.filter((status) => counts[status] > 0 || status === chosen))
</script>

{#snippet entry(status: SkillStatus)}
  <StatusMark {status} />
  {STATUS_NAMES[status]}
  <span class="muted figure">{formatNumber(counts[status])}</span>
{/snippet}

<div>
  <StackedBar>
    {#each present as status (status)}
      <span
        class={['part', { faded: chosen && chosen !== status }]}
        style:flex-grow={counts[status]}
      >
        <StatusMark {status} fills />
      </span>
    {/each}
  </StackedBar>
  <Legend label="Skills by status">
    {#each present as status (status)}
      <li>
        {#if onchoose}
          <button
            type="button"
            class="entry"
            title="Show only these"
            aria-pressed={chosen === status}
            onclick={() => onchoose(chosen === status ? null : status)}
          >
            {@render entry(status)}
          </button>
        {:else}
          <span class="entry">{@render entry(status)}</span>
        {/if}
      </li>
    {/each}
  </Legend>
</div>

<style>
  .part {
    overflow: hidden;
  }
  .faded {
    opacity: 0.3;
  }
  .entry {
    display: flex;
    align-items: center;
    gap: 5px;
    height: 24px;
    margin: -4px -6px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--bg-hover);
  }
  button[aria-pressed='true'] {
    background: var(--bg-selected);
    box-shadow: inset 0 0 0 1px var(--accent-text);
    color: var(--accent-text);
  }
</style>
