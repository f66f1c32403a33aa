<script lang="ts">
  import IndexProgress from '../shared/IndexProgress.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { onread }: { onread: () => void } = $props()
  const { api, toasts } = getWorkspace()

  async function read() {
    const reply = await api.call('sessions.list', { project: null, accept: 'current', limit: 1 })
    if (reply.ok) onread()
    else toasts.fail('Could not read the sessions', reply.error)
  }
</script>

<div role="note">
  <p class="muted">Not all sessions are read, so nothing that you may use is ticked.</p>
  <IndexProgress />
  <Button onclick={read}>Read sessions</Button>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 8px 14px 8px var(--gutter);
    border-top: var(--hairline);
    background: var(--bg-subtle);
  }
  p {
    flex: 1;
    font-size: var(--size-note);
  }
</style>
