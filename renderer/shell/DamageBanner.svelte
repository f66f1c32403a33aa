<script lang="ts">
  import { onMount } from 'svelte'
  import type { Outputs } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { api, toasts } = getWorkspace()
  const notices = new Resource<Outputs['damage.read']>()
  const read = () => notices.load(api.call('damage.read', {}))

  async function dismiss(path: string) {
    const reply = await api.call('damage.dismiss', { path })
    if (reply.ok) await notices.load(reply)
    else toasts.fail('Could not dismiss the notice', reply.error)
  }

  onMount(() => {
    void api.call('damage.watch', {}).then(read)
    return api.on('damage', read)
  })
</script>

{#each notices.value ?? [] as { path, message } (path)}
  <div>
    <Banner tone="warning" title="A damaged database was set aside">
      <p>{message}</p>
      <FilePath {path} />
      {#snippet actions()}
        <Button onclick={() => dismiss(path)}>Dismiss</Button>
      {/snippet}
    </Banner>
  </div>
{/each}

<style>
  div {
    padding: 12px var(--gutter) 0;
  }
</style>
