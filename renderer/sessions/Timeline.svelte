<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { SessionDetail, Turn } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount, formatMoment, formatNumber, formatShare } from '../shared/format.ts'
  import Later from '../shared/Later.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import { contextBytes } from './columns.ts'
  import TurnChart from './TurnChart.svelte'
  import TurnItems from './TurnItems.svelte'
  import { DROP_CAUSES, KIND_ORDER, KINDS } from './vocabulary.ts'

  const { detail }: { detail: SessionDetail } = $props()
  const { turns, summary, windowTokens } = $derived(detail)
  /** Until one is chosen, the newest turn is shown, also as more arrive. */
  let chosen = $state<number>()
  const turn = $derived(turns.find(({ number }) => number === chosen) ?? turns.at(-1))
  const events = $derived(turns.filter(({ drop, compactions }) => drop ?? compactions > 0))
  const drops = $derived(events.filter(({ drop }) => drop).length)
  const select = (to: Turn | undefined) => (chosen = to?.number ?? chosen)
  const nameOf = ({ number }: Turn) =>
    number === 0 ? 'Inherited history' : `Turn ${formatNumber(number)}`
</script>

{#if turn}
  {const { number, drop, contextTokens, inputTokens, bytesByKind } = $derived(turn)}
  {const figures = $derived(
    [
      contextTokens > 0 && `${formatCount(contextTokens, 'token')} of context`,
      contextTokens > 0 &&
        windowTokens &&
        `${formatShare(contextTokens, windowTokens)} of the window`,
      inputTokens > 0 && `${formatShare(turn.cachedTokens, inputTokens)} cached`,
      turn.compactions > 0 && 'compacted',
      turn.ending,
    ]
      .filter(Boolean)
      .join(' · '),
  )}
  <PaneSummary>
    <TurnChart
      {turns}
      selected={turn}
      description="{nameOf(turn)}: {figures}{drop
        ? `, cache drop, ${DROP_CAUSES[drop.cause]}`
        : ''}"
      onselect={select}
    />
    {#if events.length > 0}
      <div class="events">
        <span><i class="drop">▼</i> {formatCount(drops, 'cache drop')}</span>
        <span><i>◆</i> {formatCount(summary.compactions, 'compaction')}</span>
        <Button
          variant="quiet"
          icon={ChevronLeft}
          label="Previous drop or compaction"
          onclick={() => select(events.findLast((event) => event.number < number) ?? events.at(-1))}
        />
        <Button
          variant="quiet"
          icon={ChevronRight}
          label="Next drop or compaction"
          onclick={() => select(events.find((event) => event.number > number) ?? events[0])}
        />
      </div>
    {/if}

    <p title="{formatMoment(turn.at)} · {turn.model ?? 'model unknown'}">
      <strong>{nameOf(turn)}</strong>
      {figures}
    </p>

    <ul aria-label="Context by kind">
      {#each KIND_ORDER.filter((kind) => bytesByKind[kind] > 0) as kind (kind)}
        <li>
          <FamilyDot family={KINDS[kind].family} />
          {KINDS[kind].name}
          <span class="muted figure">{formatShare(bytesByKind[kind], contextBytes(turn))}</span>
        </li>
      {/each}
    </ul>
    {#if drop}
      <Banner
        tone="info"
        title="Cache drop of {formatCount(drop.lostTokens, 'token')}: {DROP_CAUSES[drop.cause]}"
      >
        {drop.explanation}
      </Banner>
    {/if}
  </PaneSummary>
  <!-- A turn that is being read stays when a newer one arrives. -->
  <div onfocusin={() => select(turn)}>
    <Later><TurnItems sessionId={summary.id} {turn} /></Later>
  </div>
{:else}
  <PaneSummary><p>This session has no turns yet.</p></PaneSummary>
{/if}

<style>
  strong {
    margin-right: 6px;
    color: var(--text);
  }
  ul,
  .events {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 14px;
    font-size: var(--size-note);
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .events {
    justify-content: end;
    gap: 0;
    margin-block: -6px;
  }
  .events span {
    margin-right: 14px;
  }
  i {
    font-size: 9px;
    font-style: normal;
  }
  .drop {
    color: var(--warning);
  }
</style>
