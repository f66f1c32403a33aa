<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { tick, type Snippet } from 'svelte'
  import type { Family } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import Later from '../shared/Later.svelte'
  import Toaster from '../shared/Toaster.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Session } from './session.svelte.ts'
  import { quoteTitles } from './text.ts'

  interface Props {
    title: string
    family: Family
    session: Session
    pager: Snippet
    children: Snippet
    /** Buttons at the start of the footer, and at its end. */
    tools?: Snippet
    actions: Snippet<[close: () => void]>
    onsave: () => void
    /** Left or Right was pressed outside a text field. */
    onarrow?: (direction: 1 | -1) => void
  }

  const ARROWS: Record<string, 1 | -1> = { ArrowLeft: -1, ArrowRight: 1 }

  const { title, family, session, pager, children, tools, actions, onsave, onarrow }: Props =
    $props()
  const { instructions, toasts } = getWorkspace()
  const id = $props.id()
  let dialog: HTMLDialogElement
  let isAsking = $state(false)

  function show(element: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null
    element.showModal()
    element.focus()
    toasts.isInDialog = true
    return () => {
      toasts.isInDialog = false
      instructions.drafts.flush()
      void tick().then(() => opener?.focus())
    }
  }

  // The next page may lack the control that had the focus.
  $effect(() => {
    void [session.key, session.isUnsaved]
    if (!dialog.matches(':focus-within')) dialog.focus()
  })

  function close() {
    if (session.isSaving) return
    if (session.edits.length > 0) isAsking = true
    else instructions.closeEditor()
  }

  function answer(choice: string) {
    isAsking = false
    if (choice === 'discard') session.discard(session.edits)
    if (choice !== '') instructions.closeEditor()
  }

  function handleKey(event: KeyboardEvent) {
    const isCovered = document.querySelector('dialog[open]:not(.editor), :popover-open')
    if (isCovered || event.isComposing || event.defaultPrevented || event.altKey) return
    const isTyping = (event.target as Element).matches('input, :read-write')
    const isShortcut = event.ctrlKey || event.metaKey
    const direction = isTyping || isShortcut || event.shiftKey ? undefined : ARROWS[event.key]
    if (event.key === 'Escape') close()
    else if (isShortcut && event.key.toLowerCase() === 's') onsave()
    else if (direction && onarrow) onarrow(direction)
    else return
    event.preventDefault()
  }

  const flush = () => instructions.drafts.flush()
</script>

<svelte:window onkeydown={handleKey} onblur={flush} onpagehide={flush} />
<svelte:document onvisibilitychange={flush} />

<dialog
  bind:this={dialog}
  class="editor"
  tabindex="-1"
  aria-labelledby={id}
  data-family={family}
  oncancel={(event) => event.target === dialog && event.preventDefault()}
  onclose={() => instructions.closeEditor()}
  {@attach show}
>
  <div class="bar top">
    <h2 {id}><FamilyDot {family} />{title}</h2>
    {@render pager()}
    <Button variant="quiet" icon={X} label="Close" onclick={close} />
  </div>
  <Later {children} />
  <div class="bar bottom">
    {@render tools?.()}
    <p class="muted">Changes apply to newly started sessions.</p>
    {@render actions(close)}
  </div>
  <Toaster {toasts} />
</dialog>

{#if isAsking}
  <Dialog title="Discard your edits?" onclose={answer}>
    <p>You have unsaved edits on {quoteTitles(session.edits)}. Kept edits are not sent to Codex.</p>
    {#snippet actions()}
      <Button type="submit">Cancel</Button>
      <Button type="submit" value="keep">Keep for later</Button>
      <Button type="submit" value="discard" variant="danger">Discard</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  dialog {
    display: flex;
    flex-direction: column;
    width: calc(100vw - 2 * var(--gutter));
    max-width: 1360px;
    height: calc(100dvh - 2 * var(--gutter));
    max-height: none;
    overflow: clip;
    outline: none;
    background: var(--bg);
  }
  dialog > :global([aria-label='Notifications']) {
    right: calc(var(--gutter) + 12px);
    bottom: calc(var(--gutter) + 64px);
  }
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 50px;
    padding: 0 12px 0 var(--gutter);
  }
  .top {
    border-bottom: var(--hairline);
  }
  .bottom {
    margin-top: auto;
    border-top: var(--hairline);
  }
  h2 {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    margin-right: 10px;
    font-size: var(--size-title);
  }
  p {
    flex: 1;
    font-size: var(--size-note);
  }
</style>
