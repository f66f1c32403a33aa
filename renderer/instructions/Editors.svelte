<script lang="ts">
  import { untrack } from 'svelte'
  import Later from '../shared/Later.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { instructions, stack, toasts } = getWorkspace()
  const { editor } = $derived(instructions)

  // After the frame that shows the sizes, which must not wait for these reads.
  const isMeasured = $derived(Boolean(stack.value?.totals ?? stack.value?.problem))
  $effect(() => {
    if (!isMeasured || !stack.target) return
    const timer = setTimeout(() => void instructions.read())
    return () => clearTimeout(timer)
  })

  async function load(kind: 'layer' | 'variant') {
    const { saved, bases } = instructions
    const source = kind === 'layer' ? saved : bases
    try {
      const [module] = await Promise.all([
        kind === 'layer' ? import('./LayerEditor.svelte') : import('./VariantPicker.svelte'),
        untrack(() => source.value ?? instructions.read()),
      ])
      if (source.error) throw new Error(source.error.message)
      return module.default
    } catch (error) {
      toasts.fail('The editor could not be opened', error as Error)
      instructions.closeEditor()
      return null
    }
  }
</script>

{#if editor}
  {#await load(editor.kind) then Editor}
    {#if Editor}<Later><Editor at={editor.at} /></Later>{/if}
  {/await}
{/if}
