<script lang="ts">
  import { baseName, formatNumber } from '../shared/format.ts'
  import Select from '../shared/Select.svelte'
  import VirtualList from '../shared/VirtualList.svelte'
  import type { Row } from './rows.ts'
  import type { SessionPages } from './session-pages.svelte.ts'
  import SessionRow from './SessionRow.svelte'

  interface Props {
    pages: SessionPages
    selectedId: string | undefined
    onselect: (id: string) => void
    /** The user chose a project, and its rows are there. */
    onfilter?: () => void
    /** Enter was pressed on a row. */
    onenter?: () => void
  }

  const { pages, selectedId, onselect, onfilter, onenter }: Props = $props()
  const paths = $derived(pages.value?.projects.map(({ path }) => path) ?? [])
  const namesakes = $derived(Map.groupBy(paths, baseName))
  const nameOf = (path: string) =>
    (namesakes.get(baseName(path)) ?? []).some((other) => other !== path) ? path : baseName(path)

  async function select(row: Row) {
    const session = await pages.hold(row)
    if (session) onselect(session.id)
  }

  function handleKey(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !onenter) return
    // Or the key would also press whichever button gets the focus next.
    event.preventDefault()
    onenter()
  }

  async function filter(project: string | null) {
    await pages.filter(project)
    onfilter?.()
  }
</script>

<div class="bar">
  <Select
    label="Project"
    none="All"
    options={paths}
    {nameOf}
    value={pages.project}
    onchange={filter}
  />
  <span class="muted figure">{formatNumber(pages.rows.length)}</span>
</div>
{#if pages.rows.length > 0}
  {#key pages.listedProject}
    <VirtualList
      label="Sessions"
      items={pages.rows}
      rowHeight={48}
      keepsPlace
      keyOf={({ session, index }) => session?.id ?? String(index)}
      groupOf={({ day }) => day}
      selectedKey={selectedId}
      onselect={select}
      onkey={handleKey}
      ondraw={(rows) => pages.draw(rows)}
    >
      {#snippet row({ session, day })}
        {#if session}
          <SessionRow
            {session}
            title={pages.titles.get(session.id)}
            showsProject={session.project !== pages.project}
          />
        {:else}
          <span class="muted">Loading…</span>
        {/if}
        <span class="visually-hidden">{day.title}</span>
      {/snippet}
    </VirtualList>
  {/key}
{/if}

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    height: var(--bar-height);
    padding: 0 14px 0 calc(var(--gutter) - 8px);
    border-bottom: var(--hairline);
  }
</style>
