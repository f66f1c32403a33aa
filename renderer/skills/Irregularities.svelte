<script lang="ts">
  import type { Skills } from '../../main/api/types.ts'
  import Frame from '../editor/Frame.svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { formatCount } from '../shared/format.ts'

  /** What is wrong beyond one skill: a line here, and the particulars in a dialog. */
  const { report }: { report: Skills } = $props()
  const { disagreement, notices } = $derived(report)
  let isOpen = $state(false)
</script>

{#if disagreement || notices.length > 0}
  <Banner tone="warning">
    <p class="truncate">
      {#if disagreement}
        Codex’s catalog differs from the prediction. The list follows Codex; budget and previews may
        be off.
      {:else if notices.length === 1}
        {notices[0]?.message}
      {:else}
        {formatCount(notices.length, 'setting')} or folders are ignored by Codex.
      {/if}
    </p>
    {#snippet actions()}
      <button type="button" class="link" onclick={() => (isOpen = true)}>Details…</button>
    {/snippet}
  </Banner>
{/if}

{#if isOpen}
  <Dialog title="What needs a look" isWide={disagreement !== null} onclose={() => (isOpen = false)}>
    {#each notices as { path, message }, index (index)}
      <div>
        <p>{message}</p>
        <FilePath {path} />
      </div>
    {/each}
    {#if disagreement}
      <p>These lines of the catalog differ from the prediction.</p>
      {#await import('../editor/SideBySide.svelte') then { default: SideBySide }}
        <Frame --frame-height="50vh">
          <SideBySide
            left={{ label: 'Predicted', text: disagreement.onlyPredicted.join('\n') }}
            right={{ label: 'Sent by Codex', text: disagreement.onlyMeasured.join('\n') }}
          />
        </Frame>
      {/await}
    {/if}
    {#snippet actions()}<Button type="submit">Close</Button>{/snippet}
  </Dialog>
{/if}
