<script lang="ts">
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Catalog } from './catalog.svelte.ts'

  const { catalog }: { catalog: Catalog } = $props()
  const { stack, toggles } = getWorkspace()
  const toggle = $derived(
    stack.value?.rows
      .flatMap(({ control }) => (control.kind === 'switch' ? [control.toggle] : []))
      .find(({ id }) => id === 'skills'),
  )
  const source = { revision: () => stack.value?.config.revision, reload: () => catalog.reload() }
</script>

<Banner tone="warning" title="The skills layer is switched off">
  <p>
    Codex sends no catalog. This view shows what it would send.
    {#if toggle?.decidedBy?.overrides}
      The {toggle.decidedBy.layer} config decides this: <code>{toggle.decidedBy.source}</code>
    {/if}
  </p>
  {#snippet actions()}
    {#if toggle && !toggle.decidedBy?.overrides}
      <Button onclick={() => toggles.set(toggle, 'on', source)}>Switch it on</Button>
    {/if}
  {/snippet}
</Banner>
