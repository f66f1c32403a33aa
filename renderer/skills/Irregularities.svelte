<script lang="ts">
  import type { Skills } from '../../main/api/types.ts'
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

{#snippet lines(title: string, texts: readonly string[])}
  {#if texts.length > 0}
    <h3>{title}</h3>
    <pre class="quoted">{texts.join('\n')}</pre>
  {/if}
{/snippet}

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
    {@render lines('Sent by Codex, but not predicted', disagreement?.onlyMeasured ?? [])}
    {@render lines('Predicted, but not sent by Codex', disagreement?.onlyPredicted ?? [])}
    {#each notices as { path, message }, index (index)}
      <div>
        <p>{message}</p>
        <FilePath {path} />
      </div>
    {/each}
    {#snippet actions()}<Button type="submit">Close</Button>{/snippet}
  </Dialog>
{/if}
