<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import RefreshCw from '@lucide/svelte/icons/refresh-cw'
  import type { Snippet } from 'svelte'
  import Button from '../shared/Button.svelte'
  import { formatCount } from '../shared/format.ts'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import ClassLegend from './ClassLegend.svelte'
  import GuardMenu from './GuardMenu.svelte'
  import OriginBar from './OriginBar.svelte'
  import type { ReviewStore } from './review-store.svelte.ts'
  import { MODES } from './vocabulary.ts'

  const { store, children }: { store: ReviewStore | null; children: Snippet } = $props()
  const review = $derived(store?.value)
  const skipped = $derived(review?.files.filter((file) => file.skipped).length ?? 0)
</script>

<ViewHeader>
  {#snippet headline()}
    {#if review?.addedLines === 0 && review.findings.length === 0}
      No added lines <span>
        to review{skipped > 0 ? `, ${formatCount(skipped, 'file')} skipped` : ''}
      </span>
    {:else if review}
      {review.findings.length > 0 ? formatCount(review.findings.length, 'finding') : 'No findings'}
      <span>
        in {formatCount(review.addedLines, 'added line')} of {formatCount(
          review.files.length - skipped,
          'file',
        )}{skipped > 0 ? `, ${formatCount(skipped, 'file')} not reviewed` : ''}
      </span>
    {:else}
      Where did the added text come from?
    {/if}
  {/snippet}
  {#snippet detail()}
    {#if review}
      {review.subject}{#if review.addedLines > 0}&nbsp;· Suggested mode {review.mode}, {MODES[
          review.mode
        ]}{/if}
    {:else}
      Finds conversation, instructions and unsupported claims that were written into your files.
    {/if}
  {/snippet}
  {#snippet actions()}
    <ClassLegend />
    <GuardMenu />
    <Button
      icon={Download}
      label="Export the dossier"
      disabled={!review}
      onclick={() => store?.saveDossier()}
    />
    <Button icon={RefreshCw} label="Review again" disabled={!store} onclick={() => store?.read()} />
  {/snippet}
  {@render children()}
  {#if review && review.addedLines > 0}<OriginBar {review} />{/if}
</ViewHeader>
