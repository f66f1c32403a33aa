<script lang="ts">
  import type { Outputs } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import CommandLine from '../shared/CommandLine.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import { baseName } from '../shared/format.ts'
  import Segmented from '../shared/Segmented.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Outcome from './Outcome.svelte'

  const { name, onclose }: { name: string; onclose: () => void } = $props()
  const { api, changes, stack, toasts } = getWorkspace()
  const preview = new Resource<Outputs['setup.write']>()
  const writing = new Resource<Outputs['setup.write']>()
  let to = $state<'profile' | 'project'>('profile')
  let typed = $state('')

  const error = $derived(preview.error ?? writing.error)
  const profile = $derived(
    to === 'profile'
      ? /^(.+)\.config\.toml$/.exec(baseName(preview.value?.path ?? ''))?.[1]
      : undefined,
  )
  const command = $derived(profile && `codex -p ${profile}`)

  function send(dryRun: boolean) {
    const profile = (to === 'profile' && typed.trim()) || undefined
    return api.call('setup.write', { target: stack.target, name, to, profile, dryRun })
  }

  $effect(() => {
    writing.error = null
    void preview.load(send(true))
  })

  async function write(dialog: HTMLDialogElement | null) {
    if (writing.isLoading) return
    const detail = command
      ? `Start it with ${command}.`
      : 'Applies to new sessions in this project.'
    await writing.load(send(false))
    if (!writing.value) return
    const { changeId, summary } = writing.value
    dialog?.close()
    if (changeId !== null) {
      const undo = () => changes.undo(changeId, () => undefined)
      toasts.show({ tone: 'good', title: summary, detail, changeId, undo })
    }
    await stack.refresh()
  }
</script>

<Dialog title="Write “{name}” for Codex" isWide {onclose}>
  <div class="where">
    <Segmented
      label="Where"
      options={{ profile: 'As a profile', project: 'Into the project' }}
      value={to}
      onchange={(value) => (to = value)}
    />
    {#if to === 'profile'}
      <label>
        Profile name
        <input
          class="field"
          autocomplete="off"
          spellcheck="false"
          maxlength="200"
          placeholder={profile}
          bind:value={typed}
        />
      </label>
    {/if}
  </div>
  <p>
    {#if to === 'profile'}
      A profile applies only when Codex is started with it. The live state stays as it is.
    {:else}
      It applies to everyone who trusts this project, and outranks their own config.toml.
    {/if}
  </p>
  <Outcome label="Preview" isBusy={preview.isLoading}>
    {#if error}<Banner tone="danger" title="Nothing was written">{error.message}</Banner>{/if}
    {#if preview.value}
      {const { diff, ignored, notes } = $derived(preview.value)}
      {#if command}<CommandLine label="Copy the command" text={command} />{/if}
      {#if ignored.length > 0}
        <Banner tone="warning" title="Keys that Codex would ignore">
          <ul>
            {#each Map.groupBy(ignored, ({ why }) => why) as [why, keys] (why)}
              <li><code>{keys.map(({ key }) => key).join(', ')}</code>: {why}</li>
            {/each}
          </ul>
        </Banner>
      {/if}
      {#if notes.length > 0}
        <Banner tone="info">
          {#each notes as note, index (index)}<p>{note}</p>{/each}
        </Banner>
      {/if}
      {#if diff}
        {#key diff}<DiffView {diff} />{/key}
      {:else}
        <p role="status">The file has this already. There is nothing to write.</p>
      {/if}
    {:else if !preview.error}
      <p role="status" class="muted">Trying the change on a copy…</p>
    {/if}
  </Outcome>
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button
      variant="primary"
      disabled={preview.isLoading || !preview.value?.diff}
      onclick={({ currentTarget }) => write(currentTarget.closest('dialog'))}
    >
      {writing.isLoading ? 'Writing…' : 'Write'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .where,
  label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 10px;
  }
  input {
    color: var(--text);
  }
</style>
