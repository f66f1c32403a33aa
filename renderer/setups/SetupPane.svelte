<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Download from '@lucide/svelte/icons/download'
  import FileOutput from '@lucide/svelte/icons/file-output'
  import Pencil from '@lucide/svelte/icons/pencil'
  import RefreshCw from '@lucide/svelte/icons/refresh-cw'
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { PromptSize, Reply, Setup } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { download } from '../shared/download.ts'
  import { formatCount, formatMoment } from '../shared/format.ts'
  import MenuItem from '../shared/MenuItem.svelte'
  import Pane from '../shared/Pane.svelte'
  import Popover from '../shared/Popover.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ChoiceTable from './ChoiceTable.svelte'
  import SetupDialogs from './SetupDialogs.svelte'
  import { LIVE_STATE, type Task } from './vocabulary.ts'

  const { setup, cost }: { setup: Setup; cost: Reply<PromptSize> | undefined } = $props()
  const { api, setups, stack, toasts } = getWorkspace()
  const { name, savedAt, choices, departures, problem } = $derived(setup)
  /** It keeps its setup, whatever is selected meanwhile. */
  let task = $state.raw<Task | null>(null)

  const begin = (kind: Task['kind']) => () => (task = { kind, setup })
  const MORE = [
    { icon: RefreshCw, label: 'Update from the live state…', act: begin('update') },
    { icon: FileOutput, label: 'Write as a profile or into the project…', act: begin('write') },
    { icon: Download, label: 'Export to a file', act: exportFile },
    { icon: Pencil, label: 'Rename…', act: begin('rename') },
    { icon: Trash, label: 'Delete…', act: begin('delete') },
  ]

  async function exportFile() {
    const reply = await api.call('setup.export', { name })
    if (reply.ok) await download(reply.value.name, reply.value.text)
    else toasts.fail('Nothing was exported', reply.error)
  }
</script>

<Pane label="Selected setup">
  {#snippet title()}<span class="truncate">{name}</span>{/snippet}
  {#snippet actions()}
    <!-- Never disabled, so that it keeps the focus once the setup is live. -->
    <Button
      variant={departures.length > 0 && !problem ? 'primary' : 'default'}
      onclick={() => (setups.previewed = setup)}
    >
      Use…
    </Button>
    <Button onclick={begin('compare')}>Compare…</Button>
    <Popover label="More for this setup" align="end">
      {#snippet trigger(opens)}<Button {...opens} icon={Ellipsis} label="More" />{/snippet}
      {#snippet children(close)}
        {#each MORE as { icon, label, act } (label)}
          <MenuItem
            {icon}
            {label}
            onclick={() => {
              close()
              void act()
            }}
          />
        {/each}
      {/snippet}
    </Popover>
  {/snippet}
  <div>
    <p class="muted">
      {#if cost?.ok}
        <strong>{formatCount(cost.value.tokens, 'token')}</strong> ·
        {formatCount(cost.value.bytes, 'byte')} · measured ·
      {/if}
      {cost?.ok ? 'saved' : 'Saved'}
      {formatMoment(savedAt)}
    </p>
    {#if problem}
      <Banner tone="warning" title="It cannot be used as it is">{problem}</Banner>
    {:else if cost && !cost.ok && cost.error.message !== stack.value?.problem?.message}
      <Banner tone="warning" title="Its cost was not measured">{cost.error.message}</Banner>
    {/if}
    {#if departures.length > 0}
      {#if setup === setups.current}
        <Banner tone="info">
          The live state has changed since. Use the setup to go back, or update it to keep the
          change.
          {#snippet actions()}<Button onclick={begin('update')}>Update…</Button>{/snippet}
        </Banner>
      {/if}
      <ChoiceTable
        title="Differences"
        rows={departures}
        columns={[
          [LIVE_STATE, ({ live }) => live],
          [name, ({ value }) => value],
        ]}
      />
    {/if}
    {#if choices.length > 0}
      <ChoiceTable title="Choices" rows={choices} columns={[[name, ({ value }) => value]]} />
    {/if}
    <p class="muted">
      {choices.length > 0 ? 'Every other' : 'Every'} switch and lever is at Codex’s default.
    </p>
  </div>
</Pane>

{#if task}<SetupDialogs {task} onclose={() => (task = null)} />{/if}

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    padding: 14px var(--gutter);
  }
  p {
    font-size: var(--size-note);
  }
  strong {
    color: var(--text);
  }
</style>
