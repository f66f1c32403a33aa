<script lang="ts">
  import Switch from '../shared/Switch.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { OWN_BASE } from './instructions.svelte.ts'

  const { onchange }: { onchange: () => void } = $props()
  const { instructions } = getWorkspace()

  function flip(isOn: boolean) {
    const to = isOn ? OWN_BASE : instructions.bases.value?.switchesTo
    if (to && instructions.canChooseBase) void instructions.useBase(to)
    else instructions.pickBase()
    onchange()
  }
</script>

{#if instructions.bases.value}
  <Switch
    id="switch-base"
    label="Codex’s own base prompt"
    isOn={instructions.baseInUse === OWN_BASE}
    onchange={flip}
  />
{/if}
