<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'

  const { setups, stack } = getWorkspace()

  // With each new prompt, but after the frame that shows its sizes, which must not wait for this.
  $effect(() => {
    if (!stack.value?.totals && !stack.value?.problem) return
    const timer = setTimeout(() => void setups.read())
    return () => clearTimeout(timer)
  })
</script>

{#if setups.all.length > 0}
  {#await import('../setups/SetupMenu.svelte') then { default: SetupMenu }}<SetupMenu />{/await}
{/if}
{#if setups.previewed}
  {#await import('../setups/UseDialog.svelte') then { default: UseDialog }}
    <UseDialog setup={setups.previewed} onclose={() => (setups.previewed = null)} />
  {/await}
{/if}
