<script lang="ts">
  import type { FolderDetail } from '../../main/api/types.ts'
  import { losesText } from '../project/folders.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { formatCount } from '../shared/format.ts'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { isSent } from './rows.ts'

  /** A measurement shows only what arrived, so without this a cut file would look whole. */
  const { api, navigation, stack } = getWorkspace()
  const chain = new Resource<FolderDetail | null>()
  const sent = $derived(
    stack.value?.rows.filter(isSent).find(({ id }) => id === 'agents_md.instructions')?.content
      .text,
  )
  const losing = $derived(chain.value?.files.filter(losesText) ?? [])

  function read() {
    const { target } = stack
    const folder = sent === undefined ? null : target.project
    void chain.load(
      folder === null ? { ok: true, value: null } : api.call('audit.folder', { target, folder }),
    )
  }

  $effect(read)
</script>

<!-- An edit past the cut changes nothing that is sent. -->
<svelte:window onfocus={read} />

{#if losing[0]}
  <Banner tone="warning" title="Some of your instructions never arrive">
    <p>
      {losing[0].path}
      {losing[0].status === 'cut' ? 'is cut short' : 'is left out'}{losing.length > 1
        ? `, and ${formatCount(losing.length - 1, 'file')} after it left out`
        : ''}.
    </p>
    {#snippet actions()}
      <Button onclick={() => navigation.open('project')}>See why</Button>
    {/snippet}
  </Banner>
{/if}
