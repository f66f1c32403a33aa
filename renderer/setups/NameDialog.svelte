<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Reply } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  /** Asks what a setup is to be called, and selects it once `send` has stored it. */
  interface Props {
    title: string
    action: string
    suggested?: string
    isWide?: boolean
    send: (name: string) => Promise<Reply>
    children?: Snippet
    onclose: () => void
  }

  const { title, action, suggested = '', isWide, send, children, onclose }: Props = $props()
  const { navigation, setups } = getWorkspace()
  const form = $props.id()
  let typed = $derived(suggested)
  let refusal = $state('')
  let isSending = false
  const name = $derived(typed.trim().normalize())

  async function submit(event: SubmitEvent & { currentTarget: HTMLElement }) {
    event.preventDefault()
    if (isSending) return
    const dialog = event.currentTarget.closest('dialog')
    const chosen = name
    isSending = true
    const reply = await send(chosen)
    if (reply.ok) {
      await setups.read()
      navigation.selected.setups = chosen
      dialog?.close()
    } else refusal = reply.error.message
    isSending = false
  }
</script>

<Dialog {title} {isWide} {onclose}>
  <form id={form} onsubmit={submit}>
    <label class="labelled">
      Name
      <input
        class="field"
        dir="auto"
        autocomplete="off"
        spellcheck="false"
        maxlength="200"
        bind:value={typed}
        oninput={() => (refusal = '')}
        {@attach (input) => queueMicrotask(() => input.select())}
      />
    </label>
  </form>
  {#if refusal}<Banner tone="danger">{refusal}</Banner>{/if}
  {@render children?.()}
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button type="submit" {form} variant="primary" disabled={name === ''}>{action}</Button>
  {/snippet}
</Dialog>
