<script lang="ts">
  import type { Reply } from '../../main/api/types.ts'
  import Confirm from '../shared/Confirm.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ChoiceTable from './ChoiceTable.svelte'
  import CompareDialog from './CompareDialog.svelte'
  import NameDialog from './NameDialog.svelte'
  import type { Task } from './vocabulary.ts'
  import WriteDialog from './WriteDialog.svelte'

  const { task, onclose }: { task: Task; onclose: () => void } = $props()
  const { api, setups, toasts } = getWorkspace()
  const { name, departures } = $derived(task.setup)

  function onceConfirmed(send: () => Promise<Reply>, done: 'updated' | 'deleted') {
    return async (isConfirmed: boolean) => {
      const title = `“${name}” is ${done}`
      const sent = isConfirmed ? send() : null
      onclose()
      const reply = await sent
      if (!reply) return
      await setups.read()
      if (reply.ok) toasts.show({ tone: 'good', title })
      else toasts.fail(`Nothing was ${done}`, reply.error)
    }
  }
</script>

{#if task.kind === 'compare'}
  <CompareDialog setup={task.setup} {onclose} />
{:else if task.kind === 'write'}
  <WriteDialog {name} {onclose} />
{:else if task.kind === 'rename'}
  <NameDialog
    title="Rename “{name}”"
    action="Rename"
    suggested={name}
    send={(to) => api.call('setup.rename', { name, to })}
    {onclose}
  />
{:else if task.kind === 'update'}
  <Confirm
    title="Update “{name}” from the live state?"
    action="Update"
    onanswer={onceConfirmed(() => api.call('setup.save', { name, replace: true }), 'updated')}
  >
    {#if departures.length > 0}
      <p>Its present choices are replaced, which cannot be undone. Nothing changes in Codex.</p>
      <ChoiceTable
        title="Differences"
        rows={departures}
        columns={[
          ['Now', ({ value }) => value],
          ['Afterwards', ({ live }) => live],
        ]}
      />
    {:else}
      <p>It has the live state’s choices already.</p>
    {/if}
  </Confirm>
{:else}
  <Confirm
    title="Delete “{name}”?"
    action="Delete"
    isDestructive
    onanswer={onceConfirmed(() => api.call('setup.delete', { name }), 'deleted')}
  >
    <p>
      This cannot be undone; export it first to keep a copy. The live state, and any profile written
      from it, stay as they are.
    </p>
  </Confirm>
{/if}
