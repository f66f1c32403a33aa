<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text'
  import RefreshCw from '@lucide/svelte/icons/refresh-cw'
  import type { Stack } from '../../main/api/types.ts'
  import AddLayer from '../instructions/AddLayer.svelte'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'
  import { formatMoment, formatNumber, formatShare } from '../shared/format.ts'
  import CostBar from '../shared/CostBar.svelte'
  import MeasurementLimits from '../shared/MeasurementLimits.svelte'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ExportMenu from './ExportMenu.svelte'
  import type { Reader } from './reader.svelte.ts'

  const { stack, reader }: { stack: Stack; reader: Reader } = $props()
  const workspace = getWorkspace()
  const { totals } = $derived(stack)

  // On hover only, to keep Intl out of the first paint.
  function tellTime({ currentTarget }: { currentTarget: HTMLElement }) {
    if (totals) currentTarget.title = formatMoment(totals.measuredAt)
  }
</script>

<ViewHeader>
  {#snippet headline()}
    {#if totals}
      {totals.method === 'prompt-input' ? 'At least ' : ''}{formatNumber(totals.tokens)} tokens
      <span>
        before your first word, {formatShare(totals.tokens, totals.windowTokens)} of the window
      </span>
    {:else}
      The prompt has not been measured
    {/if}
  {/snippet}
  {#snippet detail()}
    {#if totals}
      <span class="figure total" elementtiming="total" data-total-bytes={totals.bytes}>
        {formatNumber(totals.bytes)} bytes
      </span>
      · {totals.model} · {formatNumber(totals.windowTokens)}-token window{totals.windowSource ===
      'predicted'
        ? ' (predicted)'
        : ''}
      · <span role="presentation" onpointerenter={tellTime}>measured · {totals.tokenizer}</span>
      ·
      <button type="button" class="link" onclick={() => workspace.navigation.open('trim')}>
        Make it smaller
      </button>
      {#if totals.outdated}<Badge tone="warning">Outdated</Badge>{/if}
    {:else}
      Below are the layers that Codex can send, and the switches for them.
    {/if}
  {/snippet}
  {#snippet actions()}
    <AddLayer />
    {#if totals}
      <Button
        icon={FileText}
        aria-pressed={reader.showsWhole}
        onclick={() => (reader.showsWhole = !reader.showsWhole)}
      >
        Whole prompt
      </Button>
      <ExportMenu rows={reader.sent} {totals} />
    {/if}
    <Button
      icon={RefreshCw}
      label="Measure again"
      onclick={() => workspace.stack.measure({ startMcp: false })}
    />
  {/snippet}
  {#if stack.problem}<ProblemBanner problem={stack.problem} />{/if}
  {#if totals}
    <CostBar
      layers={reader.sent.map(({ rowId, name, family, content }) => ({
        key: rowId,
        name,
        family,
        tokens: content.tokens,
      }))}
      totalTokens={totals.tokens}
      selectedKey={reader.showsWhole ? undefined : reader.selected?.row.rowId}
      onselect={(rowId) => reader.select(rowId)}
    />
    <MeasurementLimits
      mcp={stack.mcp}
      notes={stack.notes}
      consent="This holds for one measurement. Later ones leave the servers alone again."
      onstart={() => workspace.stack.measure({ startMcp: true })}
    />
  {/if}
</ViewHeader>

<style>
  /* The benchmark asks when this was painted, which Chromium tells only of a block. */
  .total {
    display: inline-block;
  }
</style>
