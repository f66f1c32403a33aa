<script lang="ts">
  import Button from '../shared/Button.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import type { Browse } from './browse.svelte.ts'
  import type { Catalog } from './catalog.svelte.ts'

  const { total, catalog, browse }: { total: number; catalog: Catalog; browse: Browse } = $props()
  const { shown, tickable, ticked } = $derived(browse)
  const areAllTicked = $derived(ticked.length > 0 && ticked.length === tickable.length)
  const { underWay } = $derived(catalog)
  let box: HTMLInputElement

  function apply(enabled: boolean) {
    void catalog.enable(ticked, enabled)
    // The buttons go with the ticks, and would take the focus with them.
    box.focus()
    browse.clearTicks()
  }
</script>

<div class="list-bar">
  <input
    bind:this={box}
    type="checkbox"
    aria-label="Select all shown"
    indeterminate={ticked.length > 0 && !areAllTicked}
    bind:checked={() => areAllTicked, (isTicked) => browse.tick(tickable, isTicked)}
  />
  <span class="count figure" role="status">
    {#if ticked.length > 0}
      {formatNumber(ticked.length)} selected
    {:else if underWay}
      {underWay.enabled ? 'Enabling' : 'Disabling'}
      {formatCount(underWay.paths.length, 'skill')}…
    {:else}
      {shown.length < total ? `${formatNumber(shown.length)} of` : ''}
      {formatCount(total, 'skill')}
    {/if}
  </span>
  {#if ticked.length > 0}
    <Button onclick={() => apply(true)}>Enable</Button>
    <Button onclick={() => apply(false)}>Disable</Button>
  {:else if underWay}
    <progress aria-label="Writing and checking with Codex"></progress>
  {:else}
    <span class="keys muted truncate">Space switches · X selects</span>
  {/if}
</div>

<style>
  div {
    gap: 6px;
    height: 32px;
    border-bottom: var(--hairline);
  }
  input {
    margin-right: 4px;
    accent-color: var(--accent);
  }
  .count {
    flex: 1;
    color: var(--text-soft);
    font-weight: 600;
  }
  progress {
    width: 96px;
    accent-color: var(--accent);
  }
  .keys {
    font-size: var(--size-small);
  }
</style>
