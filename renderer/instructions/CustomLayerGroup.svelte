<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import Notices from '../editor/Notices.svelte'
  import SizeMeter from '../editor/SizeMeter.svelte'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import Button from '../shared/Button.svelte'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import CustomLayerList from './CustomLayerList.svelte'
  import Disclosure from './Disclosure.svelte'
  import ExactText from './ExactText.svelte'
  import ImportBanner from './ImportBanner.svelte'
  import { exportAllLayers } from './markdown-files.ts'
  import ReplacementBanners from './ReplacementBanners.svelte'

  const { reader }: { reader: Reader } = $props()
  const workspace = getWorkspace()
  const { instructions } = workspace
  const saved = $derived(instructions.saved.value)
  const isEmpty = $derived(saved?.sync.state === 'in-step' && instructions.layers.length === 0)
</script>

<div data-family="custom">
  <GroupHeading
    title="Custom layers"
    aside={isEmpty ? 'none yet; Add layer appends your own text' : 'added to Codex’s instructions'}
  />
  <Notices>
    <ImportBanner />
    {#if instructions.layers.some(({ enabled }) => enabled)}
      <ReplacementBanners key="developer_instructions" />
    {/if}
    {#if instructions.variantInUse}<ReplacementBanners key="model_instructions_file" />{/if}
  </Notices>
  <CustomLayerList {reader} />
  {#if saved && instructions.layers.length > 0}
    {const { text, bytes, tokens } = $derived(saved.joined)}
    <div class="totals">
      <SizeMeter label="Combined size" {bytes} {tokens} limit={saved.limits.joinedBytes} />
      <Button
        variant="quiet"
        icon={Download}
        label="Export all layers"
        onclick={() => exportAllLayers(workspace)}
      />
      <Disclosure label="Joined text">
        {#if text}
          <ExactText label="Joined text" {text} />
        {:else}
          <p class="muted">No layer is switched on, so nothing is sent.</p>
        {/if}
      </Disclosure>
    </div>
  {/if}
</div>

<style>
  .totals {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: 8px 12px;
    padding: 7px 10px 7px var(--gutter);
    border-bottom: var(--hairline);
  }
</style>
