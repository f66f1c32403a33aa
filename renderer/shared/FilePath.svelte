<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'

  const { path }: { path: string } = $props()
  const { api, settings, toasts } = getWorkspace()

  async function reveal() {
    const reply = await api.call('file.reveal', { path })
    if (!reply.ok) toasts.fail('Could not show the file', reply.error)
  }
</script>

{#if settings.value?.isDesktop}
  <button type="button" title="Show in the file manager" onclick={reveal}>
    <code>{path}</code>
  </button>
{:else}
  <code>{path}</code>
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
