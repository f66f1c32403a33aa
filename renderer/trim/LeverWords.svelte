<script lang="ts">
  import type { Lever } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount, formatDaysAgo } from '../shared/format.ts'

  const { id, lever }: { id: string; lever: Lever } = $props()
  const { name, family, loses, use, unmeasured, changesSafety } = $derived(lever)
</script>

<span {id} class="words">
  <span class="title">
    <span class="name truncate" title={lever.key}>{name}</span>
    <FamilyDot {family} />
    {#if changesSafety}<Badge tone="warning">changes safety</Badge>{/if}
    {#if use.kind === 'used'}
      <Badge title="In {formatCount(use.sessions, 'session')}">used {formatDaysAgo(use.at)}</Badge>
    {:else if use.kind === 'unused'}
      <Badge tone="good">unused in {formatCount(use.sessions, 'session')}</Badge>
    {:else if use.kind === 'unknown'}
      <span class="unknown muted" title={use.why}>use unknown</span>
    {/if}
  </span>
  <span class="loses muted">{loses} {unmeasured}</span>
</span>

<style>
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }
  .title {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
  }
  .name {
    font-weight: 500;
  }
  .unknown {
    font-size: var(--size-small);
  }
  .loses {
    font-size: var(--size-note);
    overflow-wrap: anywhere;
  }
</style>
