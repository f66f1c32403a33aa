<script lang="ts">
  import type { Turn } from '../../main/api/types.ts'
  import { formatNumber } from '../shared/format.ts'
  import { contextBytes, toColumns } from './columns.ts'
  import { KIND_ORDER, KINDS } from './vocabulary.ts'

  interface Props {
    turns: readonly Turn[]
    selected: Turn
    /** The selected turn, in words. */
    description: string
    onselect: (turn: Turn | undefined) => void
  }

  const MIN_COLUMN_WIDTH = 8

  const { turns, selected, description, onselect }: Props = $props()
  let width = $state(400)
  const turnsEach = $derived(
    Math.ceil(turns.length / Math.max(1, Math.floor(width / MIN_COLUMN_WIDTH))),
  )
  const columns = $derived(toColumns(turns, turnsEach))
  const most = $derived(Math.max(1, ...columns.map(({ fullest }) => contextBytes(fullest))))
  const index = $derived(turns.indexOf(selected))
  const selectedColumn = $derived(Math.floor(index / turnsEach))

  function handleKey(event: KeyboardEvent) {
    const page = Math.ceil(turns.length / 10)
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -page,
      PageUp: page,
      Home: -Infinity,
      End: Infinity,
    }
    const step = steps[event.key]
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    onselect(turns[Math.min(Math.max(index + step, 0), turns.length - 1)])
  }
</script>

<div class="chart">
  <div class="scale muted figure" aria-hidden="true">
    <span></span>
    <span>{formatNumber(Math.ceil(most / 1000))} kB<br />context</span>
    <span>cached</span>
  </div>
  <div
    bind:clientWidth={width}
    class="columns"
    role="slider"
    tabindex="0"
    aria-label="Turn"
    aria-valuemin={turns[0]?.number}
    aria-valuemax={turns.at(-1)?.number}
    aria-valuenow={selected.number}
    aria-valuetext={description}
    onkeydown={handleKey}
  >
    {#each columns as { fullest, notable, hasDrop, hasCompaction, cachedShare }, place (place)}
      <div
        class={['column', { selected: place === selectedColumn }]}
        aria-hidden="true"
        title="Turn {formatNumber(notable.number)}"
        onclick={() => onselect(notable)}
      >
        <div class="marks">
          {#if hasCompaction}<span>◆</span>{/if}{#if hasDrop}<span class="drop">▼</span>{/if}
        </div>
        <div class="stack">
          {#each KIND_ORDER.filter((kind) => fullest.bytesByKind[kind] > 0) as kind (kind)}
            <span
              data-family={KINDS[kind].family}
              style:height="{(fullest.bytesByKind[kind] / most) * 100}%"
            ></span>
          {/each}
        </div>
        <div class={{ cache: cachedShare !== null }}>
          <span style:height="{(cachedShare ?? 0) * 100}%"></span>
        </div>
      </div>
    {/each}
  </div>
</div>
{#if turnsEach > 1}
  <p class="muted">
    Each column is the fullest of {formatNumber(turnsEach)} turns. The arrow keys reach every one.
  </p>
{/if}

<style>
  .chart {
    display: flex;
    gap: 8px;
  }
  .scale,
  .column {
    display: grid;
    grid-template: 16px clamp(64px, 13vh, 130px) 20px / minmax(0, 1fr);
    gap: 6px;
  }
  .scale,
  p {
    font-size: var(--size-small);
    text-align: end;
  }
  .scale {
    flex: none;
  }
  .columns {
    display: flex;
    flex: 1;
    min-width: 0;
    border-radius: 3px;
    outline-offset: 3px;
  }
  .column {
    flex: 0 1 56px;
    min-width: 0;
    padding: 0 1px 3px;
    border-radius: 3px;
    cursor: pointer;
    forced-color-adjust: none;
  }
  .column:hover {
    background: var(--bg-hover);
  }
  .column.selected {
    background: var(--bg-selected);
    box-shadow: 0 0 0 1.5px var(--accent-text);
    isolation: isolate;
  }
  .marks {
    display: grid;
    place-content: end center;
    font-size: 9px;
    line-height: 1;
  }
  .drop {
    color: var(--warning);
  }
  .stack,
  .cache {
    display: flex;
    flex-direction: column-reverse;
  }
  .stack span {
    background: var(--family);
  }
  .stack span + span {
    box-shadow: inset 0 -0.5px var(--bg);
  }
  .cache {
    background: color-mix(in srgb, var(--track) 35%, transparent);
  }
  .cache span {
    background: var(--accent);
  }
</style>
