<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import FolderSearch from '@lucide/svelte/icons/folder-search'
  import { untrack } from 'svelte'
  import { SvelteSet } from 'svelte/reactivity'
  import Meter from '../shared/Meter.svelte'
  import VirtualList from '../shared/VirtualList.svelte'
  import { withoutCollapsed, type FolderRow } from './folders.ts'
  import Sign from './Sign.svelte'
  import { DELIVERIES, formatHeadroom } from './vocabulary.ts'

  interface Props {
    rows: readonly FolderRow[]
    selected: string
    onselect: (path: string) => void
  }

  const MAX_INDENTS = 6

  const { rows, selected, onselect }: Props = $props()
  const collapsed = new SvelteSet<string>()
  const shown = $derived(withoutCollapsed(rows, new Set(collapsed)))
  const byPath = $derived(new Map(rows.map((row) => [row.path, row])))
  const isOpen = ({ path, hasChildren }: FolderRow) => hasChildren && !collapsed.has(path)

  // The map can select a folder that is folded away.
  $effect(() => {
    if (selected) untrack(() => collapsed.size > 0 && unfoldAbove(selected))
  })

  function unfoldAbove(path: string) {
    for (let above = byPath.get(path)?.parent; above; above = byPath.get(above)?.parent)
      collapsed.delete(above)
  }

  function fold({ path }: FolderRow) {
    if (!collapsed.delete(path)) collapsed.add(path)
  }

  function handleKey({ key }: KeyboardEvent, row: FolderRow) {
    if (key === 'ArrowLeft') {
      if (isOpen(row)) fold(row)
      else onselect(row.parent ?? row.path)
    } else if (key === 'ArrowRight' && row.hasChildren) {
      if (isOpen(row)) onselect(shown[shown.indexOf(row) + 1]?.path ?? row.path)
      else fold(row)
    }
  }
</script>

<VirtualList
  label="Folders"
  role="tree"
  items={shown}
  rowHeight={32}
  keyOf={({ path }) => path}
  selectedKey={selected}
  onselect={({ path }) => onselect(path)}
  onkey={handleKey}
  ariaOf={(row) => ({
    'aria-level': row.depth + 1,
    'aria-expanded': row.hasChildren ? isOpen(row) : undefined,
  })}
>
  {#snippet row(item)}
    {const { path, name, depth, hasChildren, folder } = $derived(item)}
    <span class="name" style:--depth={Math.min(depth, MAX_INDENTS)}>
      <span
        class={['fold muted', { open: isOpen(item) }]}
        aria-hidden="true"
        onclick={() => hasChildren && fold(item)}
      >
        {#if hasChildren}<ChevronRight />{/if}
      </span>
      {#if folder}
        <Sign look={DELIVERIES[folder.status]} />
        <span class="path truncate" title={path}><bdi>{name}</bdi></span>
      {:else}
        <FolderSearch />
        <span class="truncate">Look at the folder <code>{name}</code></span>
      {/if}
    </span>
    {#if folder && !folder.blockedBy}
      {const room = $derived(formatHeadroom(folder.headroomBytes))}
      <span class="meter" aria-hidden="true" data-family="project">
        <Meter
          label={name}
          text={room}
          limit={folder.capBytes}
          parts={[{ amount: folder.neededBytes }]}
        />
      </span>
      <span class={['room figure muted', { over: folder.headroomBytes < 0 }]}>{room}</span>
    {:else if folder}
      <span class="room over">blocked</span>
    {/if}
  {/snippet}
</VirtualList>

<style>
  .name {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 0;
    margin-left: calc(var(--depth) * 12px - 10px);
    font-weight: 500;
  }
  /* Paths differ at their ends, so it is the start that gives way. */
  .path {
    direction: rtl;
  }
  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 18px;
    height: 28px;
    margin-right: -4px;
  }
  .open {
    rotate: 90deg;
  }
  .meter {
    --meter-height: 5px;
    flex: none;
    width: 56px;
  }
  .room {
    min-width: 80px;
    font-size: var(--size-note);
    text-align: end;
  }
  .over {
    color: var(--danger);
  }
  @container (width < 400px) {
    .meter {
      display: none;
    }
  }
</style>
