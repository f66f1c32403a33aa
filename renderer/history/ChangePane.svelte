<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2'
  import { onMount } from 'svelte'
  import type { Outputs } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import { formatMoment } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  interface Props {
    entry: Outputs['history.list'][number]
    onselect: (id: number) => void
    onundone: () => void
  }

  const { entry, onselect, onundone }: Props = $props()
  const { api, stack, toasts } = getWorkspace()
  const { id, summary, at, undoes, undoneBy } = $derived(entry)
  const detail = new Resource<Outputs['history.entry']>()
  const undoing = new Resource<Outputs['history.undo']>()

  const action = $derived(
    undoneBy === null
      ? { icon: Undo2, onclick: undo }
      : { variant: 'quiet' as const, onclick: () => onselect(undoneBy) },
  )

  onMount(() => void detail.load(api.call('history.entry', { id })))

  async function undo() {
    if (undoing.isLoading) return
    onselect(id)
    await undoing.load(api.call('history.undo', { id }))
    if (!undoing.value) return
    toasts.dismissAll(({ changeId }) => changeId === id)
    toasts.show({ tone: 'good', title: undoing.value.summary })
    onundone()
    await stack.refresh()
  }
</script>

<Pane label="Selected change">
  {#snippet title()}<span class="truncate">{summary}</span>{/snippet}
  {#snippet actions()}
    <!-- One button for both states, so that it keeps the focus. -->
    <Button {...action}>
      {undoneBy === null ? 'Undo this change' : `Undone by change ${undoneBy}`}
    </Button>
  {/snippet}
  <div>
    <p class="muted">
      Change {id} · {formatMoment(Date.parse(at))}{undoes === null
        ? ''
        : ` · undoes change ${undoes}`}
    </p>
    {#if undoing.error}
      <Banner tone="danger" title="Nothing was undone">{undoing.error.message}</Banner>
    {/if}
    {#if detail.error}<Banner tone="danger">{detail.error.message}</Banner>{/if}
    {#each detail.value?.diffs ?? [] as file (file)}<DiffView diff={file.diff} />{/each}
    {#if detail.value?.diffs.length === 0}<p class="muted">
        The files were already in this state.
      </p>{/if}
  </div>
</Pane>

<style>
  div {
    display: grid;
    gap: 12px;
    padding: 14px var(--gutter);
  }
  p {
    font-size: var(--size-note);
  }
</style>
