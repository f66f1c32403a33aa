<script lang="ts">
  import SizeMeter from '../editor/SizeMeter.svelte'
  import Notices from '../editor/Notices.svelte'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import BaseBanner from './BaseBanner.svelte'
  import CustomLayerList from './CustomLayerList.svelte'
  import Disclosure from './Disclosure.svelte'
  import DraftBanners from './DraftBanners.svelte'
  import ExactText from './ExactText.svelte'
  import ReplacementBanners from './ReplacementBanners.svelte'
  import SyncBanner from './SyncBanner.svelte'

  const { reader }: { reader: Reader } = $props()
  const { instructions } = getWorkspace()
  const saved = $derived(instructions.saved.value)
  /** The whole window has a banner for this already. */
  const isInterrupted = $derived(
    saved?.sync.state === 'drift' && saved.sync.kind === 'journal-present',
  )
</script>

<Notices>
  <BaseBanner />
  <DraftBanners />
  {#if !isInterrupted}<SyncBanner />{/if}
  {#if instructions.layers.some(({ enabled }) => enabled)}
    <ReplacementBanners key="developer_instructions" />
  {/if}
  {#if instructions.bases.value?.choice.kind === 'variant'}
    <ReplacementBanners key="model_instructions_file" />
  {/if}
</Notices>
<CustomLayerList {reader} />
{#if saved && instructions.layers.length > 0}
  {const { text, bytes, tokens } = $derived(saved.joined)}
  <div>
    <SizeMeter label="Combined size" {bytes} {tokens} limit={saved.limits.joinedBytes} />
    <Disclosure label="Joined text">
      {#if text}
        <ExactText label="Joined text" {text} />
      {:else}
        <p class="muted">No layer is switched on, so nothing is sent.</p>
      {/if}
    </Disclosure>
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px 20px;
    padding: 7px 10px 7px var(--gutter);
    border-bottom: var(--hairline);
  }
</style>
