<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import ListChecks from '@lucide/svelte/icons/list-checks'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import type { Lever, TrimPlan } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount, formatDelta, formatDifference, formatNumber } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import type { Planner } from './planner.svelte.ts'

  interface Props {
    planner: Planner
    levers: readonly Lever[]
    /** The levers are still coming in, so their figures and the plan's may not belong together. */
    isMeasuring: boolean
    onretry: () => void
  }

  const { planner, levers, isMeasuring, onretry }: Props = $props()
  const plan = $derived(planner.value)
  const planned = $derived(levers.filter(({ id }) => plan?.ids.includes(id)))
  const sum = $derived(planned.reduce((total, { savedTokens }) => total + savedTokens, 0))

  function changedLayers({ before, after }: TrimPlan) {
    const tokensIn = ({ layers }: typeof before, id: string) =>
      layers.reduce((total, layer) => total + (layer.id === id ? layer.tokens : 0), 0)
    return [...before.layers, ...after.layers]
      .filter(({ id }, index, all) => all.findIndex((layer) => layer.id === id) === index)
      .map((layer) => ({
        ...layer,
        was: tokensIn(before, layer.id),
        now: tokensIn(after, layer.id),
      }))
      .filter(({ was, now }) => was !== now)
  }
</script>

<Pane label="The plan">
  {#snippet title()}The plan{/snippet}
  {#snippet actions()}
    {#if !planner.isCurrent}
      <span aria-busy="true"><Badge>measuring…</Badge></span>
    {:else if plan?.diff}
      <Badge>measured together</Badge>
    {/if}
  {/snippet}

  {#if plan?.diff}
    <PaneSummary>
      <p role="status">
        <strong class="figure">
          {formatDifference({ tokens: -plan.savedTokens, bytes: -plan.savedBytes })}
        </strong>
        with {formatCount(plan.ids.length, 'lever')}.
        {#if !isMeasuring && sum !== plan.savedTokens}
          Their own savings add up to {formatCount(sum, 'token')}: levers affect each other.
        {/if}
      </p>
      {#if plan.changesSafety}
        <Banner tone="warning" title="This plan changes safety">
          {planned.flatMap(({ name, changesSafety }) => (changesSafety ? [name] : [])).join(', ')}
        </Banner>
      {/if}
      <table aria-label="Tokens by layer">
        <thead class="muted">
          <tr><th>Layer</th><th>Before</th><th>After</th><th>Tokens</th></tr>
        </thead>
        <tbody>
          {#each changedLayers(plan) as { id, name, family, was, now } (id)}
            <tr>
              <th scope="row"><span><FamilyDot {family} isHollow={now === 0} />{name}</span></th>
              <td class="figure muted">{formatNumber(was)}</td>
              <td class="figure muted">{formatNumber(now)}</td>
              <td class={['figure change', { saves: now < was }]}>{formatDelta(now - was)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </PaneSummary>
    <div class="inset">
      {#key plan.diff}<DiffView diff={plan.diff} />{/key}
    </div>
  {:else if isMeasuring || !planner.isCurrent}
    <Skeleton label="Measuring the plan" />
  {:else if planner.error}
    <EmptyState icon={TriangleAlert} title="These levers could not be measured together">
      <p role="alert">{planner.error.message}</p>
      {#snippet actions()}<Button onclick={onretry}>Try again</Button>{/snippet}
    </EmptyState>
  {:else if levers.every(({ isApplied }) => isApplied)}
    <EmptyState icon={CircleCheck} title="Nothing is left to trim">
      No other setting in config.toml makes this prompt smaller.
    </EmptyState>
  {:else}
    <EmptyState icon={ListChecks} title="Nothing is ticked">
      Tick levers to see what they save together, and the lines that they change in config.toml.
    </EmptyState>
  {/if}
</Pane>

<style>
  strong {
    color: var(--text);
  }
  table {
    border-collapse: collapse;
    font-size: var(--size-note);
  }
  th,
  td {
    padding: 2px 0 2px 10px;
    font-weight: 400;
    text-align: end;
  }
  thead th {
    border-bottom: var(--hairline);
    white-space: nowrap;
  }
  th:first-child {
    width: 100%;
    padding-left: 0;
    text-align: start;
  }
  th span {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .change {
    font-weight: 500;
  }
  .saves {
    color: var(--good);
  }
  .inset {
    padding: 14px var(--gutter);
  }
</style>
