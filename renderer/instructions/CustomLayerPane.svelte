<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import Pencil from '@lucide/svelte/icons/pencil'
  import type { WeighedLayer } from '../../main/api/types.ts'
  import ClassRule from '../prompt/ClassRule.svelte'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import Button from '../shared/Button.svelte'
  import CopyButton from '../shared/CopyButton.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import { findHits } from '../shared/text-blocks.ts'
  import TextPane from '../shared/TextPane.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { exportLayer } from './markdown-files.ts'

  const { layer, reader }: { layer: WeighedLayer; reader: Reader } = $props()
  const workspace = getWorkspace()
  const { instructions } = workspace
  const position = $derived(instructions.layers.findIndex(({ id }) => id === layer.id) + 1)
  // The search goes through the title first, then the body.
  const titleHitCount = $derived(findHits(layer.title, reader.query).length)
  const bodyHit = $derived((reader.currentHit ?? -1) - titleHitCount)
</script>

<Pane label="Selected custom layer">
  {#snippet title()}
    <FamilyDot family="custom" isHollow={!layer.enabled} />
    <span class={['truncate', { hit: titleHitCount > 0 }]} dir="auto">{layer.title}</span>
  {/snippet}
  {#snippet actions()}
    <Button icon={Pencil} onclick={() => instructions.editLayer(layer.id)}>Edit</Button>
    <Button
      variant="quiet"
      icon={Download}
      label="Export as Markdown"
      onclick={() => exportLayer(workspace, layer.id)}
    />
    <CopyButton label="Copy the text" text={layer.body} />
  {/snippet}

  <PaneSummary>
    <p>
      Custom layer {position} of {instructions.layers.length}.
      {#if layer.enabled}
        It is joined with the others into Developer instructions.
      {:else}
        It is switched off, so it is kept but not sent.
      {/if}
    </p>
    <p class="note muted">
      <strong>{formatCount(layer.tokens, 'token')}</strong>
      · {formatCount(layer.bytes, 'byte')} · Changes apply to newly started sessions.
    </p>
    <ClassRule value="L2" />
  </PaneSummary>
  <TextPane
    text={layer.body}
    hits={findHits(layer.body, reader.query)}
    current={bodyHit < 0 ? null : bodyHit}
  />
</Pane>

<style>
  .hit {
    border-radius: 2px;
    background: var(--hit);
  }
  .note {
    font-size: var(--size-note);
  }
  strong {
    color: var(--text);
  }
</style>
