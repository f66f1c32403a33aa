<script lang="ts" generics="Preview extends Writing & { readonly hash: string }">
  import { onMount, type Snippet } from 'svelte'
  import type { ErrorReport, Reply, Writing } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'

  interface Props {
    heading: string
    /** Without a title, the preview suggests one. */
    ask: (title?: string) => Promise<Reply<Preview>>
    confirm: (input: { title: string; hash: string }) => Promise<Reply>
    children: Snippet<[Preview]>
    onclose: () => void
  }

  const { heading, ask, confirm, children, onclose }: Props = $props()
  let typed = $state<string>()
  /** The last preview stays on show while the one for a new title loads. */
  let preview = $state.raw<Preview>()
  let isBound = $state(false)
  let isWriting = $state(false)
  let error = $state.raw<ErrorReport | null>(null)
  let asked = 0

  async function load() {
    const ticket = ++asked
    isBound = false
    const reply = await ask(typed)
    if (ticket !== asked) return
    isBound = reply.ok
    error = reply.ok ? null : reply.error
    if (reply.ok) preview = reply.value
  }

  function retitle(title: string) {
    typed = title
    void load()
  }

  async function install(dialog: HTMLDialogElement | null) {
    if (!preview || !isBound || isWriting) return
    isWriting = true
    const reply = await confirm({ title: preview.title, hash: preview.hash })
    isWriting = false
    if (reply.ok) return dialog?.close()
    await load()
    error = reply.error
  }

  onMount(load)
</script>

<Dialog title={heading} isWide {onclose}>
  <label class="labelled">
    Title
    <input
      bind:value={() => typed ?? preview?.title ?? '', retitle}
      class="field"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
    />
  </label>
  {#if error}<Banner tone="danger" title="Nothing was imported">{error.message}</Banner>{/if}
  {#if preview}{@render children(preview)}{/if}
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button
      variant="primary"
      disabled={!isBound}
      onclick={({ currentTarget }) => install(currentTarget.closest('dialog'))}
    >
      {isWriting ? 'Importing…' : 'Import'}
    </Button>
  {/snippet}
</Dialog>
