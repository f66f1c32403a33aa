<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { onMount, untrack } from 'svelte'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import IndexProgress from '../shared/IndexProgress.svelte'
  import Later from '../shared/Later.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { SessionPages } from './session-pages.svelte.ts'
  import SessionList from './SessionList.svelte'
  import SessionPane from './SessionPane.svelte'
  import SessionsHeader from './SessionsHeader.svelte'

  const { api, navigation, settings, stack, toasts } = getWorkspace()
  const pages = new SessionPages(api)
  const project = $derived(stack.target.project)
  const selectedId = $derived(navigation.selected.sessions)
  const isEmpty = $derived(pages.value?.projects.length === 0 && pages.rows.length === 0)

  onMount(() => api.on('sessions', pages.update))
  // A file that changed before the watch began was not announced.
  onMount(() => void api.call('sessions.watch', {}).then(pages.update))

  $effect(() => {
    const preferred = project
    untrack(() => void pages.open(preferred))
  })

  $effect(() => {
    navigation.selected.sessions ??= pages.rows[0]?.session?.id
  })

  async function rebuild() {
    pages.isIndexing = true
    const reply = await api.call('sessions.rebuild', {})
    await pages.update()
    if (reply.ok) toasts.show({ tone: 'good', title: 'The index was rebuilt' })
    else toasts.fail('Could not rebuild the index', reply.error)
  }
</script>

{#snippet plainHeader()}
  <ViewHeader>
    {#snippet headline()}Sessions{/snippet}
    {#snippet detail()}What Codex really sent, from its own session files.{/snippet}
  </ViewHeader>
{/snippet}

{#if pages.error}
  {@render plainHeader()}
  <EmptyState icon={TriangleAlert} title="The sessions could not be read">
    <p role="alert">{pages.error.message}</p>
    {#snippet actions()}
      <Button onclick={pages.update}>Try again</Button>
      <Button onclick={rebuild}>Rebuild the index</Button>
    {/snippet}
  </EmptyState>
{:else if !pages.value}
  <Skeleton label="Opening the index" />
{:else if isEmpty && pages.value.problems.length === 0}
  {@render plainHeader()}
  {#if pages.isIndexing}
    <EmptyState icon={MessagesSquare} title="Reading Codex’s session files">
      <p aria-busy="true">This takes a moment once. Afterwards only what is new is read.</p>
      <IndexProgress />
    </EmptyState>
  {:else}
    <EmptyState icon={MessagesSquare} title="No sessions yet">
      <p>
        Talk to Codex, and the session appears here with what it really received. Nothing has to be
        set up.
      </p>
      <p>Watching <ShortPath path={settings.value?.homes.codex} /></p>
    </EmptyState>
  {/if}
{:else}
  <SessionsHeader list={pages.value} isIndexing={pages.isIndexing} onrebuild={rebuild} />
  <SplitView share={38}>
    {#snippet list()}
      <Later>
        <SessionList
          {pages}
          {selectedId}
          onselect={(id) => navigation.open('sessions', id)}
          onfilter={() => (navigation.selected.sessions = undefined)}
        />
      </Later>
    {/snippet}
    {#snippet pane()}
      <Later>
        {#if selectedId}<SessionPane id={selectedId} {pages} />{/if}
      </Later>
    {/snippet}
  </SplitView>
{/if}
