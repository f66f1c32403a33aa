<script lang="ts">
  import Notices from '../editor/Notices.svelte'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import BaseBanner from './BaseBanner.svelte'
  import DraftBanners from './DraftBanners.svelte'
  import SyncBanner from './SyncBanner.svelte'

  const { reader }: { reader: Reader } = $props()
  const { instructions } = getWorkspace()
  const sync = $derived(instructions.saved.value?.sync)
  /** The whole window has a banner for this already. */
  const isInterrupted = $derived(sync?.state === 'drift' && sync.kind === 'journal-present')
  const { variantInUse } = $derived(instructions)
</script>

<!-- Below the list, where they are always in view and move no row when they appear. -->
<div>
  <Notices>
    <BaseBanner />
    <DraftBanners />
    {#if !isInterrupted}<SyncBanner />{/if}
    {#if variantInUse?.startedFrom && !instructions.editor}
      {#await import('./BaseUpdateBanner.svelte') then { default: BaseUpdateBanner }}
        {#key variantInUse.id}<BaseUpdateBanner variant={variantInUse} />{/key}
      {/await}
    {/if}
    {#if instructions.bases.value}
      {#await import('../prompt/CutBanner.svelte') then { default: CutBanner }}
        <CutBanner />
      {/await}
      {#await import('../seen/SessionAlerts.svelte') then { default: SessionAlerts }}
        <SessionAlerts {reader} />
      {/await}
    {/if}
  </Notices>
</div>

<style>
  div {
    flex: none;
    max-height: 50%;
    overflow-y: auto;
    box-shadow: 0 -1px var(--line);
  }
</style>
