<script lang="ts">
  import FileCheck from '@lucide/svelte/icons/file-check'
  import ScanSearch from '@lucide/svelte/icons/scan-search'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { untrack } from 'svelte'
  import type { ReviewSubject } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { ReviewStore } from './review-store.svelte.ts'
  import ReviewBrowser from './ReviewBrowser.svelte'
  import ReviewHeader from './ReviewHeader.svelte'
  import SubjectBar from './SubjectBar.svelte'

  const RECENT_SESSIONS = 50

  const workspace = getWorkspace()
  const { api, navigation, stack } = workspace
  let changes = $state<ReviewSubject['changes']>(
    navigation.selected.provenance ? 'session' : 'working',
  )
  let base = $state('')
  const session = $derived(navigation.selected.provenance ?? null)
  // A session is reviewed in its own folder, wherever the bar points.
  const project = $derived(session ? null : stack.target.project)

  const missing = $derived.by(() => {
    if (changes === 'session' && !session)
      return 'Choose a session to review the patches that it applied.'
    if (!session && !project) return 'Choose a project in the bar above, or a session.'
    if (changes === 'since' && !base) return 'Type a branch, tag or commit, and press Enter.'
    return null
  })
  const store = $derived(
    missing
      ? null
      : new ReviewStore(workspace, {
          project,
          session,
          changes,
          ...(changes === 'since' && { base }),
        }),
  )

  $effect(() => {
    const shown = store
    untrack(() => void shown?.read().then(() => offerSession(shown)))
  })

  let isOpening = true
  let lookingFor = $state.raw<ReviewStore | null>(null)

  /** Opened on no uncommitted text, the view shows what Codex last wrote in the project. */
  async function offerSession(first: ReviewStore) {
    const isBlank = first.error?.code === 'not-a-repository' || first.value?.files.length === 0
    const shouldOffer = isOpening && isBlank && !session && changes === 'working'
    isOpening = false
    if (!shouldOffer) return
    lookingFor = first
    const reply = await api.call('sessions.list', {
      project,
      accept: 'current',
      limit: RECENT_SESSIONS,
    })
    lookingFor = null
    const latest = reply.ok && reply.value.sessions.find(({ patches }) => patches > 0)
    if (!latest || first !== store) return
    navigation.selected.provenance = latest.id
    changes = 'session'
  }
</script>

<svelte:window onfocus={() => store?.isLoading || store?.read()} />

<ReviewHeader {store}>
  <SubjectBar bind:changes bind:base />
</ReviewHeader>
{#if !store}
  <EmptyState icon={ScanSearch} title="Nothing is chosen yet">{missing}</EmptyState>
{:else if store === lookingFor}
  <Skeleton label="Looking for what Codex last wrote" />
{:else if store.error}
  <EmptyState icon={TriangleAlert} title="This could not be reviewed">
    <p role="alert">{store.error.message}</p>
    {#snippet actions()}<Button onclick={() => store.read()}>Try again</Button>{/snippet}
  </EmptyState>
{:else if store.value}
  {const { addedLines } = $derived(store.value)}
  {#key store}
    <ReviewBrowser
      review={store.value}
      onapprove={(id, isApproved) => store.approve(id, isApproved)}
    >
      <EmptyState
        icon={FileCheck}
        title={addedLines > 0 ? 'Nothing to decide' : 'Nothing was added'}
      >
        {#if addedLines > 0}
          No added line matches a source or makes a claim that this review can check.
        {:else}
          Choose other changes above. The review runs again when you come back to this window.
        {/if}
      </EmptyState>
    </ReviewBrowser>
  {/key}
{:else}
  <Skeleton label="Tracing the added text" />
{/if}
