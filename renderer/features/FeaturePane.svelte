<script lang="ts">
  import type { Difference, Feature, Reply, Size } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Banner from '../shared/Banner.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatSigned } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import ToggleFacts from '../shared/ToggleFacts.svelte'
  import { flippedState } from './effects.svelte.ts'

  interface Props {
    feature: Feature
    effect: Reply<Difference> | undefined
    onreset: () => void
  }

  const { feature, effect, onreset }: Props = $props()
</script>

{#snippet line(name: string, { tokens, bytes }: Size)}
  <tr>
    <th scope="row">{name}</th>
    <td class="figure">{formatSigned(tokens, 'token')}</td>
    <td class="figure muted">{formatSigned(bytes, 'byte')}</td>
  </tr>
{/snippet}

<Pane label="Selected feature">
  {#snippet title()}
    <FamilyDot family={feature.family} isHollow={!feature.toggle.effective} />
    <span class="truncate">{feature.name}</span>
  {/snippet}
  {#snippet actions()}<Badge>{feature.stage}</Badge>{/snippet}
  <PaneSummary>
    <p>{feature.description}</p>
    <ToggleFacts toggle={feature.toggle} {onreset} />
  </PaneSummary>
  <div class="effect">
    <h3>If turned {flippedState(feature.toggle)}</h3>
    {#if !effect}
      <p class="muted">Measuring…</p>
    {:else if !effect.ok}
      <Banner tone="info" title="Not measured">{effect.error.message}</Banner>
    {:else if effect.value.layers.length === 0}
      <p class="muted">
        The measured request stays the same for this project, model and profile. The flag may still
        matter with another model, a signed-in account or later in a session.
      </p>
    {:else}
      <table>
        <tbody>
          {#each effect.value.layers as layer (layer)}{@render line(layer.name, layer)}{/each}
        </tbody>
        <tfoot>{@render line('In all', effect.value)}</tfoot>
      </table>
    {/if}
  </div>
</Pane>

<style>
  .effect {
    display: grid;
    gap: 6px;
    padding: 14px var(--gutter);
  }
  table {
    border-collapse: collapse;
    font-size: var(--size-note);
  }
  th {
    width: 100%;
    padding: 6px 0;
    font-weight: inherit;
    text-align: start;
  }
  td {
    padding-left: 14px;
    text-align: end;
  }
  tbody {
    border-bottom: var(--hairline);
  }
  tfoot {
    font-weight: 600;
  }
</style>
