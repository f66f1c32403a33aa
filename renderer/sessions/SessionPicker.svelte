<script lang="ts">
  import { onMount } from 'svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import IndexProgress from '../shared/IndexProgress.svelte'
  import { SessionPages } from './session-pages.svelte.ts'
  import SessionList from './SessionList.svelte'

  interface Props {
    title: string
    /** Gets the session's id, or the empty string when none was chosen. */
    onclose: (id: string) => void
  }

  const { title, onclose }: Props = $props()
  const { api, stack } = getWorkspace()
  const pages = new SessionPages(api)
  let chosenId = $state<string>()
  let frame: HTMLElement
  const selectedId = $derived(chosenId ?? pages.rows[0]?.session?.id)

  onMount(() => void pages.open(stack.target.project))

  // The dialog opens before there is a row to take the focus.
  const hasRows = $derived(pages.rows.length > 0)
  $effect(() => {
    if (hasRows) frame.querySelector<HTMLElement>('[data-item]')?.focus()
  })
</script>

<Dialog {title} {onclose}>
  {#if pages.error}<Banner tone="danger">{pages.error.message}</Banner>{/if}
  <div bind:this={frame}>
    <SessionList
      {pages}
      {selectedId}
      onselect={(id) => (chosenId = id)}
      onfilter={() => (chosenId = undefined)}
      onenter={() => frame.closest('dialog')?.close(selectedId)}
    />
    {#if pages.rows.length === 0}
      <p class="muted" role="status" aria-busy={pages.isIndexing}>
        {pages.isIndexing ? 'Reading Codex’s session files…' : 'There are no sessions yet.'}
      </p>
    {/if}
  </div>
  {#if pages.isIndexing}<IndexProgress />{/if}
  {#snippet actions()}
    <Button type="submit" value="">Cancel</Button>
    <Button type="submit" variant="primary" value={selectedId} disabled={!selectedId}>
      Choose
    </Button>
  {/snippet}
</Dialog>

<style>
  div {
    --gutter: 14px;
    display: flex;
    flex-direction: column;
    height: min(420px, 60vh);
    overflow: hidden;
    border: var(--hairline);
    border-radius: 8px;
    background: var(--bg);
    color: var(--text);
  }
  p {
    margin: auto;
  }
</style>
