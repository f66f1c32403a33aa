<script lang="ts">
  import { onMount } from 'svelte'
  import type { ErrorReport, ProxyReport, Written } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import LoginOption from './LoginOption.svelte'
  import type { ProxyStore } from './proxy-store.svelte.ts'

  interface Props {
    proxy: ProxyStore
    report: ProxyReport
    onclose: () => void
  }

  const { proxy, report, onclose }: Props = $props()
  const { api, toasts } = getWorkspace()
  const preview = new Resource<Written>()
  let atLogin = $state(true)
  let refusal = $state.raw<ErrorReport | null>(null)
  let isWriting = $state(false)
  const error = $derived(preview.error ?? refusal)

  onMount(() => void preview.load(api.call('proxy.connect', { dryRun: true })))

  async function connect(dialog: HTMLDialogElement | null) {
    if (isWriting) return
    isWriting = true
    const reply = await api.call('proxy.connect', { atLogin })
    if (!reply.ok) {
      refusal = reply.error
      isWriting = false
      return
    }
    // Connecting keeps quiet if this failed; asking again shows the cause.
    if (reply.value.proxy.startsAtLogin === !atLogin) await proxy.setAtLogin(atLogin)
    toasts.show({ tone: 'good', title: 'Codex is connected', detail: 'Applies to new sessions.' })
    dialog?.close()
  }
</script>

<Dialog title="Connect Codex to the proxy" {onclose}>
  <p>
    This changes one key. Disconnect, Stop and Quit put the earlier value back, and if the app is
    killed, a watcher brings the proxy back.
  </p>
  {#if error}<Banner tone="danger" title="Nothing was changed">{error.message}</Banner>{/if}
  {#if preview.value}
    <DiffView diff={preview.value.diff} />
  {:else if !error}
    <p role="status" class="muted" aria-busy="true">Trying the change on a copy…</p>
  {/if}
  <LoginOption
    isOn={report.startsAtLogin === null ? null : atLogin}
    onchange={(isOn) => (atLogin = isOn)}
  />
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button
      variant="primary"
      disabled={!preview.value}
      onclick={({ currentTarget }) => connect(currentTarget.closest('dialog'))}
    >
      {isWriting ? 'Connecting…' : 'Connect'}
    </Button>
  {/snippet}
</Dialog>
