<script lang="ts">
  import type { Outputs } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Confirm from '../shared/Confirm.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  interface Props {
    journal: NonNullable<Outputs['journal.read']>
    onsettled: () => Promise<void>
  }

  const PLANS = {
    keep: 'The write had reached every file, so recovery keeps it and clears the journal.',
    'roll-back': 'The write had not finished, so recovery puts the files back as they were.',
  }

  const { journal, onsettled }: Props = $props()
  const { api, stack, toasts } = getWorkspace()
  let isAsking = $state(false)

  async function recover(isConfirmed: boolean) {
    isAsking = false
    if (!isConfirmed) return
    const reply = await api.call('journal.recover', {})
    if (reply.ok) toasts.show({ tone: 'good', title: 'The interrupted write is settled' })
    else toasts.fail('Could not recover', reply.error)
    await Promise.all([onsettled(), stack.refresh()])
  }
</script>

<div>
  <Banner
    tone={journal.action === 'refuse' ? 'danger' : 'warning'}
    title="A write by {journal.owner} was interrupted"
  >
    {#if journal.action === 'refuse'}
      <p>{journal.reason}</p>
      <FilePath path={journal.path} />
    {:else}
      <!-- Only our own journal says what the change was. -->
      {#if journal.owner === 'codex-layers'}<p>{journal.summary}</p>{/if}
      <p>{PLANS[journal.action]}</p>
    {/if}
    {#snippet actions()}
      {#if journal.action === 'refuse'}
        <Button onclick={onsettled}>Check again</Button>
      {:else}
        <Button onclick={() => (isAsking = true)}>Recover…</Button>
      {/if}
    {/snippet}
  </Banner>
</div>

{#if isAsking && journal.action !== 'refuse'}
  <Confirm title="Recover the interrupted write?" action="Recover" onanswer={recover}>
    <p>{PLANS[journal.action]}</p>
    {#each journal.files as file (file)}<DiffView diff={file.diff} />{/each}
  </Confirm>
{/if}

<style>
  div {
    padding: 12px var(--gutter) 0;
  }
</style>
