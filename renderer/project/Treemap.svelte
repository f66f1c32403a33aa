<script lang="ts">
  import type { Audit } from '../../main/api/types.ts'
  import { baseName, formatCount, formatNumber } from '../shared/format.ts'
  import { folderName } from './folders.ts'
  import Sign from './Sign.svelte'
  import { layOutTiles, type Tile } from './tiles.ts'
  import { DELIVERIES, formatHeadroom } from './vocabulary.ts'

  interface Props {
    audit: Audit
    selected: string
    onselect: (path: string) => void
  }

  const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }
  const PIXELS_A_CHARACTER = 7

  const { audit, selected, onselect }: Props = $props()
  let map: HTMLElement
  let width = $state(0)
  let height = $state(0)

  const tiles = $derived(width > 0 ? layOutTiles(audit.folders, width, height) : [])
  const current = $derived(
    tiles.find(({ folders }) => folders.some(({ path }) => path === selected)),
  )
  const byStatus = $derived(Map.groupBy(audit.folders, ({ status }): string => status))

  function words({ folders, bytes, width }: Tile) {
    const [{ path, headroomBytes, blockedBy }] = folders
    const size = `${formatNumber(bytes)} B on disk`
    if (folders.length > 1) {
      const name = formatCount(folders.length, 'more folder')
      return { name, label: name, size, room: '' }
    }
    const name = folderName(path, audit.root)
    const label = (name.length + 6) * PIXELS_A_CHARACTER < width ? name : baseName(name)
    return { name, label, size, room: blockedBy ? 'blocked' : formatHeadroom(headroomBytes) }
  }

  function step(event: KeyboardEvent, from: number) {
    const by = STEPS[event.key]
    if (by === undefined) return
    event.preventDefault()
    const next = map.querySelectorAll('button')[from + by]
    next?.focus()
    next?.click()
  }
</script>

<div
  class="map"
  role="group"
  aria-label="Map of the instruction folders"
  bind:this={map}
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  {#each tiles as tile, index (tile.folders[0].path)}
    {const [folder] = $derived(tile.folders)}
    {const { name, label, size, room } = $derived(words(tile))}
    {const summary = $derived(
      [DELIVERIES[folder.status].name, name, room, size].filter(Boolean).join(', '),
    )}
    <button
      type="button"
      class={folder.status}
      title={summary}
      aria-label={summary}
      aria-current={tile === current}
      tabindex={tile === (current ?? tiles[0]) ? 0 : -1}
      style:left="{tile.left}px"
      style:top="{tile.top}px"
      style:width="{tile.width - 3}px"
      style:height="{tile.height - 3}px"
      style:--lost={folder.status === 'never' ? 1 : tile.lostBytes / Math.max(tile.bytes, 1)}
      onclick={() => onselect(folder.path)}
      onkeydown={(event) => step(event, index)}
    >
      <span class="label">
        <span class="name">
          <Sign look={DELIVERIES[folder.status]} />
          <span class="truncate">{label}</span>
        </span>
        <span class="figures figure truncate">
          {room || size}
          {#if room}<span class="size">· {size}</span>{/if}
        </span>
      </span>
    </button>
  {/each}
</div>
<ul class="muted">
  {#each Object.entries(DELIVERIES) as [status, look] (status)}
    {const count = $derived(byStatus.get(status)?.length ?? 0)}
    {#if count > 0}
      <li>
        <span aria-hidden="true"><Sign {look} /></span>
        {look.name} <strong class="figure">{formatNumber(count)}</strong>
      </li>
    {/if}
  {/each}
  <li class="key">Larger tiles hold more text. The hatched part is lost.</li>
</ul>

<style>
  .map {
    position: relative;
    height: clamp(56px, 30vh - 112px, 180px);
    margin: 0 -3px -3px 0;
  }
  button {
    --hue: var(--track);
    position: absolute;
    overflow: hidden;
    border-radius: 5px;
    background: color-mix(in srgb, var(--hue) 24%, var(--bg));
    container-type: size;
  }
  .whole {
    --hue: light-dark(#62b04a, #5fb45a);
  }
  .cut {
    --hue: light-dark(#f0a50f, #e0a22c);
  }
  .never {
    --hue: light-dark(#ec6a5e, #e8655b);
  }
  button::before {
    content: '';
    position: absolute;
    inset: 0 0 0 calc((1 - var(--lost)) * 100%);
    background: repeating-linear-gradient(
      135deg,
      color-mix(in srgb, var(--hue) 26%, transparent) 0 2px,
      transparent 2px 7px
    );
  }
  button::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 1px solid color-mix(in srgb, var(--hue) 40%, transparent);
    border-radius: inherit;
  }
  button:hover::after {
    border-color: var(--hue);
  }
  button[aria-current='true']::after {
    border: 2px solid var(--accent-text);
  }
  button:focus-visible {
    z-index: 1;
  }
  .label {
    position: absolute;
    inset: 5px 8px auto;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    font-size: var(--size-note);
    line-height: 15px;
  }
  .name {
    display: flex;
    align-items: center;
    gap: 5px;
    font-weight: 600;
  }
  .figures {
    color: var(--text-soft);
    font-size: var(--size-small);
  }
  @container (width < 215px) {
    .size {
      display: none;
    }
  }
  @container (width < 84px) or (height < 37px) {
    .figures {
      display: none;
    }
  }
  @container (height < 29px) {
    .label {
      top: calc(50% - 8px);
    }
  }
  @container (width < 56px) {
    .name .truncate {
      display: none;
    }
  }
  @container (width < 28px) or (height < 16px) {
    .label {
      display: none;
    }
  }
  ul,
  li {
    display: flex;
    align-items: center;
    gap: 5px;
    font-size: var(--size-note);
    white-space: nowrap;
  }
  ul {
    gap: 16px;
    overflow: hidden;
  }
  strong {
    color: var(--text);
  }
  .key {
    margin-left: auto;
  }
</style>
