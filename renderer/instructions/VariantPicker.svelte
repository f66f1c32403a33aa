<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy'
  import FileIcon from '@lucide/svelte/icons/file'
  import Plus from '@lucide/svelte/icons/plus'
  import Trash from '@lucide/svelte/icons/trash-2'
  import { tick, untrack } from 'svelte'
  import type { Draft, OwnBase, Reply, Variant } from '../../main/api/types.ts'
  import EditorDialog from '../editor/EditorDialog.svelte'
  import Notices from '../editor/Notices.svelte'
  import Pager from '../editor/Pager.svelte'
  import { Session, type Opening } from '../editor/session.svelte.ts'
  import { quoteTitles, titleOf } from '../editor/text.ts'
  import Button from '../shared/Button.svelte'
  import Confirm from '../shared/Confirm.svelte'
  import { MODIFIER_LABEL } from '../shared/keyboard.ts'
  import MenuItem from '../shared/MenuItem.svelte'
  import Popover from '../shared/Popover.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import BaseBanner from './BaseBanner.svelte'
  import { OWN_BASE } from './instructions.svelte.ts'
  import OwnBasePage from './OwnBasePage.svelte'
  import ReplacementBanners from './ReplacementBanners.svelte'
  import { swipe } from './swipe.ts'
  import VariantPage from './VariantPage.svelte'

  const { at }: { at: Opening } = $props()
  const { api, instructions, stack } = getWorkspace()
  const { bases } = instructions
  const session = new Session('variant', instructions.drafts, () => bases.value?.variants ?? [])
  untrack(() => session.open(at))
  const own = new Resource<OwnBase>()
  void own.load(api.call('base.own', { target: stack.target }))

  const { page, item } = $derived(session)
  const current = $derived(page?.key ?? OWN_BASE)
  const isInUse = $derived(instructions.baseInUse === current)
  const tabs = $derived(
    [{ key: OWN_BASE, title: 'Codex’s own', body: '' }, ...session.pages].map((tab) => ({
      key: tab.key,
      title: titleOf(tab),
      isEdited: !!session.editOf(tab.key),
      isInUse: tab.key === instructions.baseInUse,
    })),
  )
  let steps: { step(direction: 1 | -1): void }
  let variantPage = $state<{ focus(): Promise<void> }>()
  let doomed = $state.raw<Draft | null>(null)
  const step = (direction: 1 | -1) => steps.step(direction)

  async function write(draft: Draft, variant?: Variant): Promise<Reply<string>> {
    const { key: id, title, body, revision, fromModel } = draft
    if (variant && revision) {
      const reply = await instructions.write('base.edit', { id, title, body, revision })
      return reply.ok ? { ok: true, value: id } : reply
    }
    const reply = await instructions.write('base.add', { title, body, fromModel, use: false })
    return reply.ok ? { ok: true, value: reply.value.id } : reply
  }

  const save = async () => (session.isUnsaved ? session.save(write) : current)

  async function use() {
    const id = await save()
    if (id) await instructions.useBase(id)
  }

  async function begin(opening: Opening) {
    session.open(opening)
    await tick()
    await variantPage?.focus()
  }

  async function remove(isConfirmed: boolean) {
    const draft = doomed
    doomed = null
    if (!isConfirmed || !draft) return
    if (item) {
      const reply = await instructions.write('base.delete', { id: draft.key })
      if (!reply.ok) return void (session.error = reply.error)
    }
    session.discard([draft])
  }
</script>

<EditorDialog title="Base prompt" family="base" {session} onsave={save} onarrow={step}>
  {#snippet pager()}
    <Pager bind:this={steps} noun="option" {tabs} {current} onopen={(key) => session.open(key)} />
  {/snippet}

  <Notices>
    <BaseBanner onimport={(id) => session.open(id)} />
    <ReplacementBanners key="model_instructions_file" />
  </Notices>
  <p class="visually-hidden" role="status">{page ? titleOf(page) : 'Codex’s own base prompt'}</p>
  <div class="surface" {@attach swipe(step)}>
    {#if page && bases.value}
      <VariantPage bind:this={variantPage} {session} {page} {own} limits={bases.value.limits} />
    {:else}
      <OwnBasePage {own} />
    {/if}
  </div>

  {#snippet tools()}
    <Popover label="New variant">
      {#snippet trigger(opens)}<Button {...opens} icon={Plus}>New variant</Button>{/snippet}
      {#snippet children(close)}
        {#if own.value}
          {const { model, text } = $derived(own.value)}
          <MenuItem
            icon={Copy}
            label="From Codex’s own prompt"
            hint={model}
            onclick={() => {
              close()
              void begin({ title: `My ${model}`, body: text, fromModel: model })
            }}
          />
        {/if}
        <MenuItem
          icon={FileIcon}
          label="Blank"
          onclick={() => {
            close()
            void begin({ title: '', body: '' })
          }}
        />
      {/snippet}
    </Popover>
    {#if page}
      <Button icon={Trash} onclick={() => (doomed = page)}>{item ? 'Delete…' : 'Discard…'}</Button>
    {/if}
  {/snippet}
  {#snippet actions()}
    {#if page}
      <Button
        variant={isInUse ? 'primary' : 'default'}
        title="{MODIFIER_LABEL}S"
        disabled={!session.isUnsaved}
        onclick={save}
      >
        {session.isSaving ? 'Saving…' : 'Save'}
      </Button>
    {/if}
    {#if !isInUse && instructions.canChooseBase}
      <Button variant="primary" onclick={use}>
        {session.isUnsaved ? 'Save and use this' : 'Use this'}
      </Button>
    {/if}
  {/snippet}
</EditorDialog>

{#if doomed}
  {const verb = $derived(item ? 'Delete' : 'Discard')}
  <Confirm title="{verb} {quoteTitles([doomed])}?" action={verb} isDestructive onanswer={remove}>
    {#if item}
      <p>
        Its file is removed.
        {#if isInUse}It is in use, so Codex goes back to its own base prompt.{/if}
        You can undo this{session.isUnsaved ? ', but your unsaved edits are discarded' : ''}.
      </p>
    {:else}
      <p>It has not been saved, so it cannot be brought back.</p>
    {/if}
  </Confirm>
{/if}

<style>
  .surface {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  /* Each scroller would otherwise take a sideways touch for itself. */
  .surface,
  .surface :global(:is(.scroller, .cm-scroller)) {
    touch-action: pan-y pinch-zoom;
    overscroll-behavior-x: contain;
  }
</style>
