<script lang="ts">
  import type { Removal } from '../../main/api/types.ts'
  import Option from '../shared/Option.svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import Switch from '../shared/Switch.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const REVERT = 'Also take back my changes to config.toml'

  const { onclose }: { onclose: () => void } = $props()
  const { api, settings } = getWorkspace()
  const removal = new Resource<Removal>()
  let revert = $state(false)
  let isRemoving = $state(false)

  const send = (dryRun: boolean) =>
    removal.load(api.call('installation.remove', { revert, dryRun }))
  $effect(() => void send(true))

  async function remove() {
    isRemoving = true
    await send(false)
    api.isRemoved = !removal.error
    isRemoving = false
  }
</script>

<Dialog title="Remove everything?" {onclose}>
  <p>
    Codex stops using the proxy and the guard’s hook, and the app no longer starts at login. Then it
    quits, and deletes its history, setups, drafts, approvals and caches from
    <ShortPath path={settings.value?.homes.data} />. <strong>This cannot be undone.</strong>
  </p>
  <Option title={REVERT}>
    Left alone, your switches, layers and base variant work without this app. Their texts are kept
    either way.
    {#snippet control()}
      <Switch label={REVERT} isOn={revert} onchange={(isOn) => (revert = isOn)} />
    {/snippet}
  </Option>
  {#if removal.error}
    <Banner tone="danger" title="Nothing was deleted">{removal.error.message}</Banner>
  {:else if removal.value}
    {const { diff, setups, liveConversations } = $derived(removal.value)}
    {#if setups.length > 0}
      <Banner tone="warning" title="Your setups will be deleted">
        Export any that you want to keep first: {setups.join(', ')}.
      </Banner>
    {/if}
    {#if liveConversations > 0}
      <Banner tone="warning">
        A running Codex keeps the proxy’s address. Restart it and resume.
      </Banner>
    {/if}
    {#key diff}
      {#if diff}<DiffView {diff} />{:else}<p role="status">Codex’s files need no change.</p>{/if}
    {/key}
  {:else}
    <p role="status" class="muted">Trying the change on a copy…</p>
  {/if}
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button
      variant="danger"
      disabled={isRemoving || removal.isLoading || !removal.value}
      onclick={remove}
    >
      {isRemoving ? 'Removing…' : 'Remove and quit'}
    </Button>
  {/snippet}
</Dialog>
