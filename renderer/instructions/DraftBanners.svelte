<script lang="ts">
  import type { Draft } from '../../main/api/types.ts'
  import { quoteTitles } from '../editor/text.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { instructions } = getWorkspace()
  const groups = $derived(
    instructions.editor ? [] : Map.groupBy(instructions.drafts.all, ({ kind }) => kind),
  )

  function resume({ kind, key }: Draft) {
    if (kind === 'layer') instructions.editLayer(key)
    else instructions.pickBase(key)
  }
</script>

{#each groups as [kind, drafts] (kind)}
  <Banner tone="info" title="Unsaved edits to a {kind} were kept">
    <p>You were editing {quoteTitles(drafts)}.</p>
    {#snippet actions()}<Button onclick={() => resume(drafts[0]!)}>Resume…</Button>{/snippet}
  </Banner>
{/each}
