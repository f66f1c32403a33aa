<script lang="ts">
  import { untrack } from 'svelte'
  import type { Draft, Reply, WeighedLayer } from '../../main/api/types.ts'
  import EditorDialog from '../editor/EditorDialog.svelte'
  import SizeMeter from '../editor/SizeMeter.svelte'
  import Pager from '../editor/Pager.svelte'
  import { Session, type Opening } from '../editor/session.svelte.ts'
  import { byteLength, quoteTitles, titleOf } from '../editor/text.ts'
  import WritingPage from '../editor/WritingPage.svelte'
  import Button from '../shared/Button.svelte'
  import Confirm from '../shared/Confirm.svelte'
  import { MODIFIER_LABEL } from '../shared/keyboard.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import ImportBanner from './ImportBanner.svelte'
  import JoinedPreview from './JoinedPreview.svelte'
  import { layerKey } from './layer-key.ts'
  import ReplacementBanners from './ReplacementBanners.svelte'
  import SyncBanner from './SyncBanner.svelte'

  const { at }: { at: Opening } = $props()
  const { instructions, navigation } = getWorkspace()
  const session = new Session('layer', instructions.drafts, () => instructions.layers)
  untrack(() => session.open(at))

  const { page, item } = $derived(session)
  const limits = $derived(instructions.saved.value?.limits)
  const tabs = $derived(
    session.pages.map((tab) => ({
      key: tab.key,
      title: titleOf(tab),
      isEdited: !!session.editOf(tab.key),
    })),
  )
  /** What a save of this page would send. Parked edits are not saved with it. */
  const sections = $derived([
    ...instructions.layers
      .filter(({ enabled }) => enabled)
      .map((layer) => (page?.key === layer.id ? page : { ...layer, key: layer.id })),
    ...(page && !item ? [page] : []),
  ])
  const joined = $derived(sections.map(({ body }) => body).join('\n\n'))
  let isAsking = $state(false)

  // The layer on show was deleted elsewhere, and had no edits.
  $effect(() => {
    if (page) return
    const [first] = session.pages
    if (first) session.open(first.key)
    else instructions.closeEditor()
  })

  async function write(draft: Draft, layer?: WeighedLayer): Promise<Reply<string>> {
    const { key: id, title, body, revision } = draft
    if (layer && revision) {
      const reply = await instructions.write('layer.edit', { id, title, body, revision })
      return reply.ok ? { ok: true, value: id } : reply
    }
    const reply = await instructions.write('layers.add', {
      layers: [{ title, body, enabled: true }],
    })
    return reply.ok ? { ok: true, value: reply.value.ids[0]! } : reply
  }

  async function save(isConfirmed: boolean) {
    isAsking = false
    const { parked } = session
    if (!isConfirmed || (session.isUnsaved && !(await session.save(write)))) return
    // Only now, so that a refused save costs nothing.
    session.discard(parked.filter((edit) => session.edits.includes(edit)))
    navigation.selected.prompt = layerKey(session.key)
    if (session.edits.length === 0) instructions.closeEditor()
  }

  function askThenSave() {
    if (session.isSaving) return
    if (session.parked.length > 0) isAsking = true
    else void save(true)
  }
</script>

<EditorDialog title="Custom layers" family="custom" {session} onsave={askThenSave}>
  {#snippet pager()}
    <Pager noun="layer" {tabs} current={session.key} onopen={(key) => session.open(key)} />
  {/snippet}

  {#if page && limits}
    <WritingPage
      {session}
      {page}
      {limits}
      takesFocus
      hint="Write what Codex should do as well. Its own instructions stay."
      previewName="Joined preview"
    >
      {#snippet notices()}
        <ImportBanner />
        <SyncBanner />
        <ReplacementBanners key="developer_instructions" />
      {/snippet}
      {#snippet preview()}<JoinedPreview {sections} current={page.key} />{/snippet}
      {#snippet facts()}
        <SizeMeter label="Combined size" bytes={byteLength(joined)} limit={limits.joinedBytes} />
        <p class="muted">
          {#if item?.enabled === false}
            This layer is switched off, so it is neither sent nor counted in the combined size.
          {:else}
            Enabled layers are joined in order into <code>developer_instructions</code>. Titles are
            not sent.
          {/if}
        </p>
      {/snippet}
    </WritingPage>
  {/if}

  {#snippet actions(close)}
    <Button onclick={close}>Cancel</Button>
    <Button variant="primary" title="{MODIFIER_LABEL}S" onclick={askThenSave}>
      {session.isSaving ? 'Saving…' : 'Save'}
    </Button>
  {/snippet}
</EditorDialog>

{#if isAsking && page}
  <Confirm title="Save this layer and discard your other edits?" action="Save" onanswer={save}>
    <p>
      Only {quoteTitles([page])} is saved. Your edits on {quoteTitles(session.parked)} are discarded.
    </p>
  </Confirm>
{/if}
