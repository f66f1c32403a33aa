<script lang="ts">
  import { onMount } from 'svelte'
  import type { BaseUpdate, Variant } from '../../main/api/types.ts'
  import Frame from '../editor/Frame.svelte'
  import SideBySide from '../editor/SideBySide.svelte'
  import { quoteTitles } from '../editor/text.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { variant }: { variant: Variant } = $props()
  const { id } = $derived(variant)
  const { api, instructions, toasts } = getWorkspace()
  const update = new Resource<BaseUpdate | null>()
  const read = () => update.load(api.call('base.update', { id }))
  let isComparing = $state(false)
  onMount(read)

  async function answer(value: string) {
    isComparing = false
    if (value !== 'seen') return
    const reply = await api.call('base.acknowledge', { id })
    if (!reply.ok) toasts.fail('Could not mark it as seen', reply.error)
    await Promise.all([read(), instructions.read()])
  }
</script>

{#if update.value}
  {const { then, now } = $derived(update.value)}
  <Banner tone="warning" title="Codex’s own prompt has changed">
    <p>
      {quoteTitles([variant])} began as the prompt of {then.model} in Codex {then.codexVersion}.
    </p>
    {#snippet actions()}
      <Button onclick={() => (isComparing = true)}>See what changed…</Button>
    {/snippet}
  </Banner>
  {#if isComparing}
    <Dialog title="What changed in Codex’s own prompt" isWide onclose={answer}>
      <Frame --frame-height="56vh">
        <SideBySide
          left={{ label: `Then: Codex ${then.codexVersion}`, text: then.text }}
          right={{ label: `Now: Codex ${now.codexVersion}`, text: now.text }}
        />
      </Frame>
      <p>Your variant stays as it is. Copy over what you want of these changes.</p>
      {#snippet actions()}
        <Button type="submit">Close</Button>
        <Button type="submit" value="seen" variant="primary">Mark as seen</Button>
      {/snippet}
    </Dialog>
  {/if}
{/if}
