<script lang="ts">
  import { createTwoFilesPatch } from 'diff'
  import type { CatalogRules, Catalogs, Conversation } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import { formatCount } from '../shared/format.ts'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Option from '../shared/Option.svelte'

  const DIFF_OPTIONS = { context: 1, timeout: 300 }

  const { conversation, rules }: { conversation: Conversation; rules: CatalogRules } = $props()
  const { api, toasts } = getWorkspace()
  const catalogs = new Resource<Catalogs>()
  // One by one, so that other conversations' traffic does not fetch or compare the texts again.
  const { key, requests, pinnedBytes, hasNewerCatalog } = $derived(conversation)
  const version = $derived([requests, pinnedBytes, hasNewerCatalog].join())
  const pinned = $derived(catalogs.value?.pinned ?? null)
  const current = $derived(catalogs.value?.current ?? null)

  $effect(() => {
    if (version) void catalogs.load(api.call('proxy.catalogs', { key }))
  })

  async function refresh() {
    const reply = await api.call('proxy.refresh', { key })
    if (!reply.ok) return toasts.fail('Could not refresh the catalog', reply.error)
    toasts.show({ tone: 'good', title: 'The next request pins the newest catalog' })
  }
</script>

<Option title="Pinned catalog">
  {#if pinnedBytes !== null}
    {formatCount(pinnedBytes, 'byte')}.
    {hasNewerCatalog ? 'Codex has since sent a newer one.' : 'Codex has sent no other.'}
  {:else if rules.refresh === 'per_turn'}
    None, since the catalog is refreshed per turn.
  {:else}
    None. The next request that holds a catalog of up to 512 KiB can pin it.
  {/if}
  {#snippet control()}
    <Button disabled={pinnedBytes === null} onclick={refresh}>Refresh</Button>
  {/snippet}
</Option>
{#if catalogs.error}
  <Banner tone="danger">{catalogs.error.message}</Banner>
{:else if pinned !== null}
  {#if current !== null && current !== pinned}
    {const diff = $derived(
      createTwoFilesPatch(
        'Pinned',
        'From the pinned to the current',
        `${pinned}\n`,
        `${current}\n`,
        undefined,
        undefined,
        DIFF_OPTIONS,
      ),
    )}
    {#if diff}<DiffView {diff} />{:else}<p>Too many lines differ to show.</p>{/if}
  {/if}
  <details>
    <summary>The pinned text</summary>
    <pre>{pinned}</pre>
  </details>
{/if}

<style>
  pre {
    margin-top: 6px;
  }
</style>
