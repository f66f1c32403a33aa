<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy'
  import { getWorkspace } from '../state/workspace.ts'
  import Button from './Button.svelte'

  const { label, text }: { label: string; text: string } = $props()
  const { toasts } = getWorkspace()

  function copy() {
    navigator.clipboard.writeText(text).then(
      () => toasts.show({ tone: 'good', title: 'Copied' }),
      (error: Error) => toasts.fail('Could not copy', error),
    )
  }
</script>

<Button variant="quiet" icon={Copy} {label} onclick={copy} />
