<script lang="ts">
  import type { ComparedSide, Comparison, LayerComparison } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import Facts from '../shared/Facts.svelte'
  import { formatCount, formatMoment, formatSigned } from '../shared/format.ts'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Fold from '../shared/Fold.svelte'
  import SessionPicker from './SessionPicker.svelte'

  const TONES = {
    same: 'neutral',
    unobserved: 'neutral',
    changed: 'hit',
    added: 'good',
    removed: 'warning',
  } as const

  const { id }: { id: string } = $props()
  const { api } = getWorkspace()
  const comparison = new Resource<Comparison>()
  let otherId = $state<string | null>(null)
  let isPicking = $state(false)
  const layers = $derived(comparison.value?.layers ?? [])
  const differing = $derived(
    layers.filter(({ status }) => status !== 'same' && status !== 'unobserved'),
  )
  let open = $state.raw<LayerComparison>()

  $effect(() => void comparison.load(api.call('session.compare', { before: id, after: otherId })))

  const growth = ({ before, after }: LayerComparison) =>
    (after?.tokens ?? 0) - (before?.tokens ?? 0)
  const describe = (side: ComparedSide) =>
    [
      side.id ? formatMoment(side.at) : 'Today',
      side.codexVersion && `Codex ${side.codexVersion}`,
      side.model,
    ]
      .filter(Boolean)
      .join(' · ')
</script>

<PaneSummary>
  <div class="choice">
    Compare with
    <Button aria-pressed={otherId === null} onclick={() => (otherId = null)}>Today’s stack</Button>
    <Button aria-pressed={otherId !== null} onclick={() => (isPicking = true)}>
      Another session…
    </Button>
  </div>
  {#if comparison.error}
    <ProblemBanner problem={comparison.error} />
  {:else if comparison.value && !comparison.isLoading}
    {const { before, after } = $derived(comparison.value)}
    <Facts>
      <dt>From</dt>
      <dd>{describe(before)} <Badge>seen</Badge></dd>
      <dt>To</dt>
      <dd>
        {describe(after)}
        <Badge>{after.id ? 'seen' : 'measured'}</Badge>
      </dd>
      <dt>Difference</dt>
      <dd aria-live="polite">
        {#if differing.length > 0}
          <strong>{formatCount(differing.length, 'layer')}</strong>,
          {formatSigned(
            differing.reduce((sum, layer) => sum + growth(layer), 0),
            'token',
          )}
        {:else}
          None in the layers that both show
        {/if}
      </dd>
    </Facts>
    {#each comparison.value.notes as note (note)}<p class="muted">{note}</p>{/each}
  {/if}
</PaneSummary>
{#if comparison.isLoading}
  <Skeleton label="Comparing" />
{:else}
  <ul aria-label="Layers compared">
    {#each layers as layer (layer)}
      <Fold isOpen={layer === open} ontoggle={() => (open = layer === open ? undefined : layer)}>
        {#snippet summary()}
          <span class="name truncate">{layer.name}</span>
          {#if differing.includes(layer)}<small class="muted figure">
              {formatSigned(growth(layer), 'token')}
            </small>{/if}
          <Badge tone={TONES[layer.status]}>{layer.status}</Badge>
        {/snippet}
        <div class="diff">
          {#if layer.diff}
            <DiffView diff={layer.diff} />
          {:else if layer.status === 'same'}
            <p class="muted">Both have the same text.</p>
          {:else}
            <p class="muted">
              One side cannot show this layer, so nothing is known about a change.
            </p>
          {/if}
        </div>
      </Fold>
    {/each}
  </ul>
{/if}

{#if isPicking}
  <SessionPicker
    title="Compare with another session"
    onclose={(picked) => {
      isPicking = false
      otherId = picked || otherId
    }}
  />
{/if}

<style>
  .choice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .name {
    flex: 1;
  }
  small {
    font-size: var(--size-note);
  }
  .diff {
    padding: 10px var(--gutter);
  }
</style>
