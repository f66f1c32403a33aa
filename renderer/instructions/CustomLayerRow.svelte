<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down'
  import ArrowUp from '@lucide/svelte/icons/arrow-up'
  import Grip from '@lucide/svelte/icons/grip-vertical'
  import Pencil from '@lucide/svelte/icons/pencil'
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { WeighedLayer } from '../../main/api/types.ts'
  import { Checker } from '../editor/checker.svelte.ts'
  import MissedBadge from '../prompt/MissedBadge.svelte'
  import type { Reader } from '../prompt/reader.svelte.ts'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import Switch from '../shared/Switch.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { layerKey } from './layer-key.ts'
  import type { RowDrag } from './row-drag.svelte.ts'

  interface Props {
    layer: WeighedLayer
    index: number
    reader: Reader
    drag: RowDrag
    onmove: (to: number) => void
    ondelete: () => void
  }

  const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }

  const { layer, index, reader, drag, onmove, ondelete }: Props = $props()
  const workspace = getWorkspace()
  const { instructions } = workspace
  const { id, title, body, enabled, tokens, bytes } = $derived(layer)
  const key = $derived(layerKey(id))
  const isSelected = $derived(reader.customLayer?.id === id)
  const hitCount = $derived(reader.hitsOf(key).length)
  const checker = new Checker(workspace, () => ({ kind: 'layer', key: id, body }))
  const warningCount = $derived(checker.check?.warnings.length ?? 0)

  function moveByKey(event: KeyboardEvent) {
    const step = STEPS[event.key]
    if (!step || !event.altKey) return
    event.preventDefault()
    onmove(index + step)
  }
</script>

<ListRow
  isSelected={isSelected && !reader.showsWhole}
  data-custom-layer={id}
  style={drag.held && `translate: 0 ${drag.shiftOf(index)}px`}
  onkeydown={moveByKey}
>
  {#if drag.held?.from === index}<span class="lifted"></span>{/if}
  <span class="handle" title="Drag to reorder" data-handle {...drag.handle(index)}><Grip /></span>
  <span class="position muted figure">{index + 1}</span>
  <FamilyDot family="custom" isHollow={!enabled} />
  <RowButton
    id="layer-{key}"
    {isSelected}
    aria-keyshortcuts="Alt+ArrowUp Alt+ArrowDown"
    onclick={() => reader.select(key)}
    ondblclick={() => instructions.editLayer(id)}
  >
    <span class={['name truncate', { off: !enabled }]}><bdi>{title}</bdi></span>
    <span class="size muted figure truncate">
      {formatNumber(tokens)} tok · {formatNumber(bytes)} B
      {#if warningCount > 0}· <span class="warned">
          {formatCount(warningCount, 'warning')}
        </span>{/if}
    </span>
  </RowButton>
  <MissedBadge misses={reader.missesOf('developer_instructions', id)} />
  {#if hitCount > 0}<Badge tone="hit" title="Matches">{formatNumber(hitCount)}</Badge>{/if}
  <span class="tools">
    <Button
      variant="quiet"
      icon={Pencil}
      label="Edit {title}"
      onclick={() => instructions.editLayer(id)}
    />
    <Button
      variant="quiet"
      icon={ArrowUp}
      label="Move {title} up"
      aria-disabled={index === 0}
      onclick={() => onmove(index - 1)}
    />
    <Button
      variant="quiet"
      icon={ArrowDown}
      label="Move {title} down"
      aria-disabled={index === instructions.layers.length - 1}
      onclick={() => onmove(index + 1)}
    />
    <Button variant="quiet" icon={Trash} label="Delete {title}" onclick={ondelete} />
  </span>
  <Switch label={title} isOn={enabled} onchange={(isOn) => instructions.enable(id, isOn)} />
</ListRow>

<style>
  :global(li):has(> .lifted) {
    z-index: 2;
    background: var(--bg-raised);
    box-shadow: var(--shadow-floating);
  }
  .lifted {
    display: none;
  }
  .handle {
    position: absolute;
    inset: 0 auto 0 0;
    z-index: 1;
    display: flex;
    align-items: center;
    width: calc(var(--gutter) + 16px);
    padding-left: calc(var(--gutter) / 2 - 6px);
    color: var(--track);
    cursor: grab;
    touch-action: none;
    user-select: none;
  }
  .handle:active {
    cursor: grabbing;
  }
  .handle > :global(svg) {
    width: 13px;
  }
  .position {
    flex: none;
    width: 14px;
    margin-left: -2px;
    font-size: var(--size-small);
    text-align: center;
  }
  .name {
    font-weight: 500;
    line-height: 18px;
  }
  .off {
    color: var(--text-soft);
  }
  .size {
    font-size: var(--size-small);
    line-height: 15px;
  }
  .warned {
    color: var(--warning);
    font-weight: 500;
  }
  .tools {
    --control-height: 24px;
    --text-soft: var(--text-muted);
    display: flex;
  }
  .tools > :global([aria-disabled='true']) {
    opacity: 0.35;
    cursor: default;
  }
</style>
