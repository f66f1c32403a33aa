<script lang="ts">
  import { untrack } from 'svelte'
  import type { Setup } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import ChangePreview from '../shared/ChangePreview.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { setup, onclose }: { setup: Setup; onclose: () => void } = $props()
  const { api, instructions, setups, stack } = getWorkspace()
  // As they stood on opening, so that the warnings do not shift while the change is written.
  const { name, departures } = untrack(() => setup)
  const isUnsaved = setups.all.every((other) => other.departures.length > 0)
  const unsafe = departures.filter(({ changesSafety }) => changesSafety)

  async function reload() {
    await Promise.all([setups.read(), instructions.read()])
  }
</script>

<ChangePreview
  title="Use “{name}”?"
  action="Use"
  send={(dryRun) => api.call('setup.use', { target: stack.target, name, dryRun })}
  {reload}
  {onclose}
>
  {#if unsafe.length > 0}
    <Banner tone="warning" title="This changes safety">
      {unsafe.map((choice) => `${choice.name}: ${choice.value ?? 'default'}`).join(', ')}
    </Banner>
  {/if}
  {#if isUnsaved}<p>The live state is not saved as a setup. Undo brings it back.</p>{/if}
</ChangePreview>
