<script lang="ts">
  import type { SkillCounts, SkillStatus } from '../../main/api/types.ts'
  import { formatNumber } from '../shared/format.ts'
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
  <div class="bar">
    {#each present as status (status)}
      <span class={{ faded: chosen && chosen !== status }} style:flex-grow={counts[status]}>
        <StatusMark {status} fills />
      </span>
    {/each}
  </div>
  <ul aria-label="Skills by status">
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
  </ul>
</div>

<style>
  .bar {
    display: flex;
    gap: 2px;
    height: calc(var(--gutter) + 2px);
    overflow: hidden;
    border-radius: var(--radius);
  }
  .bar > span {
    flex-basis: 0;
    min-width: 4px;
    border-radius: 2px;
    transition:
      flex-grow var(--quick),
      opacity var(--quick);
  }
  .faded {
    opacity: 0.3;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 calc(var(--gutter) * 0.25);
    margin: 6px -6px -4px;
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  .entry {
    display: flex;
    align-items: center;
    gap: 5px;
    height: 24px;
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
