<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'

  const { path }: { path: string } = $props()
  const workspace = getWorkspace()
  const { api, settings, toasts } = workspace
  const shown = $derived(workspace.shortPath(path))

  async function reveal() {
    const reply = await api.call('file.reveal', { path })
    if (!reply.ok) toasts.fail('Could not show the file', reply.error)
  }
</script>

{#if settings.value?.isDesktop}
  <button type="button" title="Show {path} in the file manager" onclick={reveal}>
    <code>{shown}</code>
  </button>
{:else}
  <code title={path}>{shown}</code>
{/if}

<style>
  code {
    overflow-wrap: anywhere;
  }
  button {
    display: flex;
    border-radius: 3px;
    user-select: text;
  }
  button:hover {
    color: var(--accent-text);
    text-decoration: underline;
  }
</style>
