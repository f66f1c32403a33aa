<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down'
  import ArrowRight from '@lucide/svelte/icons/arrow-right'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import type { Row } from '../../main/api/types.ts'
  import BaseSwitch from '../instructions/BaseSwitch.svelte'
  import { layerKey } from '../instructions/layer-key.ts'
  import { formatCount, onOff } from '../shared/format.ts'
  import Switch from '../shared/Switch.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Reader } from './reader.svelte.ts'
  import { isBase } from './rows.ts'
  import { KINDS } from './vocabulary.ts'

  const { row, reader, onchange }: { row: Row; reader: Reader; onchange: () => void } = $props()
  const { instructions, navigation, toggles } = getWorkspace()
  const { control } = $derived(row)
  const joined = $derived(instructions.layers.filter(({ enabled }) => enabled))

  function goToLayer(id: string) {
    reader.select(layerKey(id))
    document.getElementById(`layer-${layerKey(id)}`)?.focus()
  }
</script>

{#if isBase(row)}
  <BaseSwitch {onchange} />
{:else if row === reader.joinedRow && joined[0]}
  <button type="button" onclick={() => goToLayer(joined[0]!.id)}>
    {formatCount(joined.length, 'layer')}<ArrowDown />
  </button>
{:else if control.kind === 'switch'}
  {const { toggle } = $derived(control)}
  {#if toggle.decidedBy?.overrides}
    <span class="overridden" role="img" title="Overridden by the {toggle.decidedBy.layer} config">
      <TriangleAlert />
    </span>
  {/if}
  <Switch
    id="switch-{row.rowId}"
    label={row.name}
    isOn={toggles.isOn(toggle)}
    onchange={(isOn) => {
      toggles.set(toggle, onOff(isOn))
      onchange()
    }}
  />
{:else if control.kind === 'feature'}
  <button
    type="button"
    aria-label="Features: {control.flag}"
    onclick={() => navigation.open('features', control.flag)}
  >
    {KINDS.feature.name}<ArrowRight />
  </button>
{:else}
  <span class="kind muted">{KINDS[control.kind].name}</span>
{/if}

<style>
  .kind,
  button {
    font-size: var(--size-note);
    line-height: 15px;
    text-align: end;
  }
  button {
    display: flex;
    align-items: center;
    gap: 3px;
    height: 24px;
    border-radius: 4px;
    color: var(--accent-text);
  }
  button:hover {
    text-decoration: underline;
  }
  button > :global(svg) {
    width: 12px;
  }
  .overridden {
    z-index: 1;
    display: flex;
    align-items: center;
    margin-right: 5px;
    color: var(--warning);
  }
</style>
