<script lang="ts">
  import Button from '../shared/Button.svelte'
  import type { LeverStore } from './lever-store.svelte.ts'
  import LeverProgress from './LeverProgress.svelte'
  import type { Ticks } from './ticks.svelte.ts'

  interface Props {
    ticks: Ticks
    count: number
    progress: LeverStore['progress']
  }

  const { ticks, count, progress }: Props = $props()
</script>

<div class="bar">
  <div class="state">
    {#if progress}<LeverProgress {...progress} />{:else}<strong>{count} ticked</strong>
      <span class="muted">to do without</span>{/if}
  </div>
  <Button variant="quiet" onclick={() => ticks.reset('suggested')}>Tick suggested</Button>
  <Button variant="quiet" onclick={() => ticks.reset('none')}>Clear</Button>
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    height: var(--bar-height);
    padding: 0 12px 0 var(--gutter);
    border-bottom: var(--hairline);
  }
  .state {
    flex: 1;
    min-width: 0;
    overflow: hidden;
  }
</style>
