<script lang="ts">
  import History from '@lucide/svelte/icons/history'
  import { onMount } from 'svelte'
  import type { Outputs } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import { baseName, formatCount, formatMoment } from '../shared/format.ts'
  import { listKeys } from '../shared/list-keys.ts'
  import ListRow from '../shared/ListRow.svelte'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ChangePane from './ChangePane.svelte'
  import { HistoryPages } from './pages.svelte.ts'

  const { api, navigation } = getWorkspace()
  const pages = new HistoryPages(api)
  const entries: Outputs['history.list'] = $derived(pages.value?.entries ?? [])
  const selected = $derived(
    entries.find(({ id }) => String(id) === navigation.selected.history) ?? entries[0],
  )

  const select = (id: number) => navigation.open('history', String(id))

  onMount(() => {
    void pages.reload()
    const stops = (['history', 'prompt'] as const).map((changed) =>
      api.on(changed, () => pages.reload()),
    )
    return () => stops.forEach((stop) => stop())
  })
</script>

<svelte:window onfocus={() => pages.reload()} />

{#if pages.value || pages.error}
  <ViewHeader>
    {#snippet headline()}
      {#if selected}
        {pages.value?.hasMore ? 'More than ' : ''}{formatCount(entries.length, 'change')}
        <span>on record</span>
      {:else}
        History
      {/if}
    {/snippet}
    {#snippet detail()}
      Everything written from this app or its command line. Undo goes key by key, and keeps later
      edits by others.
    {/snippet}
    {#if pages.error}<ProblemBanner problem={pages.error} />{/if}
  </ViewHeader>
  {#if selected}
    <SplitView share={42}>
      {#snippet list()}
        <div class="scroller">
          <ul aria-label="Changes" {@attach listKeys}>
            {#each entries as { id, summary, at, files, undoneBy } (id)}
              {const isSelected = $derived(id === selected.id)}
              <ListRow {isSelected}>
                <span class="id muted figure">{id}</span>
                <RowButton {isSelected} onclick={() => select(id)}>
                  <span class={['summary truncate', { muted: undoneBy !== null }]}>{summary}</span>
                  <span class="when muted truncate">
                    {[formatMoment(Date.parse(at)), ...files.map(baseName)].join(' · ')}
                  </span>
                </RowButton>
                {#if undoneBy !== null}<Badge>undone</Badge>{/if}
              </ListRow>
            {/each}
          </ul>
          {#if pages.value?.hasMore}
            <div class="more">
              <Button onclick={() => pages.showOlder()}>Show older changes</Button>
            </div>
          {/if}
        </div>
      {/snippet}
      {#snippet pane()}
        {#key selected.id}
          <ChangePane entry={selected} onselect={select} onundone={() => pages.reload()} />
        {/key}
      {/snippet}
    </SplitView>
  {:else if !pages.error}
    <EmptyState icon={History} title="No changes yet">
      When you switch a layer or a feature, the change appears here with its diff.
      {#snippet actions()}
        <Button onclick={() => navigation.open('prompt')}>Go to the prompt</Button>
      {/snippet}
    </EmptyState>
  {/if}
{:else}
  <Skeleton label="Reading the history" />
{/if}

<style>
  .id {
    min-width: 14px;
    font-size: var(--size-small);
  }
  .summary {
    font-weight: 500;
  }
  .when {
    font-size: var(--size-note);
  }
  .more {
    padding: 12px;
    text-align: center;
  }
</style>
