<script lang="ts">
  import type { ErrorReport, Repair, RepairChoice } from '../../main/api/types.ts'
  import Frame from '../editor/Frame.svelte'
  import SideBySide from '../editor/SideBySide.svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { onclose }: { onclose: () => void } = $props()
  const { api, instructions, toasts } = getWorkspace()
  const preview = new Resource<Repair>()
  const load = () => preview.load(api.call('repair.preview', {}))
  void load()

  const repair = $derived(preview.value)
  let picked = $state<RepairChoice>()
  let error = $state.raw<ErrorReport | null>(null)
  let isWriting = $state(false)
  const option = $derived(
    repair?.options.find(({ choice }) => choice === picked) ?? repair?.options[0],
  )
  const refusal = $derived(error?.message ?? preview.error?.message ?? repair?.refusal)

  async function apply(dialog: HTMLDialogElement | null) {
    if (!repair || !option || isWriting) return
    isWriting = true
    const { choice } = option
    const reply = await instructions.write('repair.apply', { choice, hash: repair.hash })
    isWriting = false
    if (!reply.ok) {
      error = reply.error
      return load()
    }
    const { backups } = reply.value
    if (backups.length > 0)
      toasts.show({ tone: 'good', title: 'A backup was written first', detail: backups.join(', ') })
    dialog?.close()
  }
</script>

{#if repair || preview.error}
  <Dialog title="Repair your layers" isWide {onclose}>
    {#if repair?.sync.state === 'drift'}
      <p><strong>{repair.sync.title}.</strong> {repair.sync.explanation}</p>
    {:else if !refusal}
      <p>There is nothing left to repair.</p>
    {/if}
    {#if refusal}<Banner tone="danger" title="Nothing was changed">{refusal}</Banner>{/if}
    {#if repair?.sides}
      <Frame --frame-height="28vh">
        <SideBySide
          left={{ label: 'Your saved layers', text: repair.sides.layers }}
          right={{ label: 'In config.toml', text: repair.sides.config }}
        />
      </Frame>
    {/if}
    {#if repair && option}
      <div role="radiogroup" aria-label="How to repair">
        {#each repair.options as { choice, title, explanation } (choice)}
          <label>
            <input
              type="radio"
              name="repair"
              checked={choice === option.choice}
              onchange={() => (picked = choice)}
            />
            <strong>{title}</strong>
            <span>{explanation}</span>
          </label>
        {/each}
      </div>
      {#if option.diff}{#key option}<DiffView diff={option.diff} />{/key}{/if}
    {/if}
    {#snippet actions()}
      <Button type="submit">Cancel</Button>
      {#if option}
        <Button
          variant="primary"
          onclick={({ currentTarget }) => apply(currentTarget.closest('dialog'))}
        >
          {isWriting ? 'Repairing…' : 'Repair'}
        </Button>
      {/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  strong {
    color: var(--text);
  }
  [role='radiogroup'] {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 8px;
  }
  label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-content: start;
    gap: 2px 8px;
    padding: 9px 12px;
    border: 1px solid var(--line-strong);
    border-radius: 8px;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent-text);
    background: var(--bg-selected);
  }
  input {
    height: 1lh;
    accent-color: var(--accent);
  }
  span {
    grid-column: 2;
    font-size: var(--size-note);
  }
</style>
