<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { ErrorReport, PromptChanged, Reply } from '../../main/api/types.ts'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Badge from './Badge.svelte'
  import Banner from './Banner.svelte'
  import Button from './Button.svelte'
  import Dialog from './Dialog.svelte'
  import DiffView from './DiffView.svelte'
  import { formatDifference } from './format.ts'

  /** Shows a dry run's diff and measured difference, then applies it with a toast that undoes it. */
  interface Props {
    title: string
    /** The label of the button that applies the change. */
    action?: string
    /** Makes the call. The preview is made again when state that this reads changes. */
    send: (dryRun: boolean) => Promise<Reply<PromptChanged>>
    /** Reads the view again, after the change and after its undo. */
    reload: () => Promise<void> | undefined
    /** True when Codex can measure this change only once it is written. */
    isMeasuredLater?: boolean
    /** An explanation or options, above the diff. */
    children?: Snippet
    onclose: () => void
  }

  const {
    title,
    action = 'Apply',
    send,
    reload,
    isMeasuredLater,
    children,
    onclose,
  }: Props = $props()
  const { changes } = getWorkspace()
  const preview = new Resource<PromptChanged>()
  let refusal = $state.raw<ErrorReport | null>(null)
  let isWriting = $state(false)
  const error = $derived(preview.error ?? refusal)

  $effect(() => {
    if (!isWriting) void preview.load(send(true))
  })

  async function apply(dialog: HTMLDialogElement | null) {
    if (isWriting) return
    isWriting = true
    const reply = await changes.write(() => send(false), reload)
    if (reply.ok) return dialog?.close()
    refusal = reply.error
    isWriting = false
  }
</script>

<Dialog {title} {onclose}>
  {@render children?.()}
  {#if error}<Banner tone="danger" title="Nothing was changed">{error.message}</Banner>{/if}
  <div class="outcome" aria-busy={preview.isLoading}>
    {#if preview.value?.diff}
      {const { diff, difference } = $derived(preview.value)}
      <p role="status">
        {#if difference}
          <strong class="figure">{formatDifference(difference)}</strong>
          <Badge>measured</Badge>
        {:else if isMeasuredLater}
          The effect on the prompt is measured once this is written.
        {:else}
          The effect on the prompt could not be measured.
        {/if}
      </p>
      {#key diff}<DiffView {diff} />{/key}
    {:else if preview.value}
      <p role="status">This is so already. There is nothing to change.</p>
    {:else if !preview.error}
      <p role="status" class="muted">Trying the change on a copy…</p>
    {/if}
  </div>
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button
      variant="primary"
      disabled={preview.isLoading || !preview.value?.diff}
      onclick={({ currentTarget }) => apply(currentTarget.closest('dialog'))}
    >
      {isWriting ? 'Applying…' : action}
    </Button>
  {/snippet}
</Dialog>

<style>
  .outcome {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  p {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  strong {
    color: var(--text);
  }
</style>
