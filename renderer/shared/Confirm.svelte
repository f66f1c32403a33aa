<script lang="ts">
  import type { Snippet } from 'svelte'
  import Button from './Button.svelte'
  import Dialog from './Dialog.svelte'

  interface Props {
    title: string
    /** The label of the button that goes ahead. Cancel has the focus. */
    action: string
    /** The action deletes, discards or interrupts something. */
    isDestructive?: boolean
    children: Snippet
    onanswer: (isConfirmed: boolean) => void
  }

  const { title, action, isDestructive, children, onanswer }: Props = $props()
</script>

<Dialog {title} onclose={(value) => onanswer(value === 'confirm')}>
  {@render children()}
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button type="submit" value="confirm" variant={isDestructive ? 'danger' : 'primary'}>
      {action}
    </Button>
  {/snippet}
</Dialog>
