<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import Badge from '../shared/Badge.svelte'
  import ClassBadge from '../shared/ClassBadge.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import LayerControl from './LayerControl.svelte'
  import LeverButton from './LeverButton.svelte'
  import MissedBadge from './MissedBadge.svelte'
  import type { Reader } from './reader.svelte.ts'
  import { contentOf, isBase, toolName, type Entry } from './rows.ts'

  interface Props {
    entry: Entry
    reader: Reader
    largestTokens: number
  }

  const { entry, reader, largestTokens }: Props = $props()
  const { instructions, stack } = getWorkspace()
  const { key, row, tool, depth, children } = $derived(entry)
  const name = $derived(tool ? toolName(tool) : row.name)
  const size = $derived(contentOf(entry))
  const seen = $derived(reader.seenOf(row))
  const hitCount = $derived(reader.hitsOf(key).length)
  const isSelected = $derived(reader.selected?.key === key)
  const isExpanded = $derived(reader.expanded.has(key))

  function expandByKey(event: KeyboardEvent) {
    if (event.key === 'ArrowRight' || event.key === 'ArrowLeft')
      reader.expand(key, event.key === 'ArrowRight')
  }
</script>

<ListRow
  isSelected={isSelected && !reader.showsWhole}
  data-layer-id={tool ? undefined : row.id}
  data-family={row.family}
>
  {#if tool}
    <span class="indent" style:width="{17 + depth * 14}px"></span>
  {:else}
    <span class="position muted figure" data-position>
      {row.content.state === 'sent' ? row.content.position : ''}
    </span>
    <FamilyDot family={row.family} isHollow={!size} />
  {/if}
  <div class="label">
    <RowButton
      id="layer-{key}"
      {isSelected}
      aria-expanded={children.length > 0 ? isExpanded : undefined}
      onclick={() => reader.select(key)}
      onkeydown={expandByKey}
    >
      {#if tool}
        <code class="truncate">{name}</code>
      {:else}
        <span class={['name truncate', { absent: !size }]}>{name}</span>
        <span class="about">
          <ClassBadge value={row.class} />
          {#if isBase(row)}
            <MissedBadge
              misses={reader.missesOf('model_instructions_file', instructions.baseInUse)}
            />
          {/if}
          {#if row.key}<code class="key muted truncate">{row.key}</code>{/if}
        </span>
      {/if}
    </RowButton>
    {#if hitCount > 0}<Badge tone="hit" title="Matches">{formatNumber(hitCount)}</Badge>{/if}
    {#if children.length > 0}
      <button
        type="button"
        class="expander figure"
        tabindex="-1"
        aria-expanded={isExpanded}
        aria-label="{formatCount(children.length, 'tool')} in {name}"
        onclick={() => reader.expand(key, !isExpanded)}
      >
        {formatCount(children.length, 'tool')}<ChevronRight />
      </button>
    {:else if isBase(row)}
      <button type="button" class="expander variants" onclick={() => instructions.pickBase()}>
        Variants…
      </button>
    {/if}
  </div>
  {#if size}
    <span class="share"><span style:width="{(size.tokens / largestTokens) * 100}%"></span></span>
    <span class="size figure">
      <span class="tokens">{formatNumber(size.tokens)} <small class="muted">tok</small></span>
      <small class="muted" data-bytes={size.bytes}>{formatNumber(size.bytes)} B</small>
    </span>
  {:else if seen}
    <span class="size muted figure">
      <span>{formatNumber(seen.tokens)} <small>tok</small></span>
      <small>seen</small>
    </span>
  {:else if row.content.state === 'absent' && reader.sent.length > 0 && row.control.kind !== 'on-change'}
    <span class="reason muted">{row.content.label}</span>
  {/if}
  <span class="control">
    {#if !tool}<LayerControl {row} {reader} onchange={() => reader.select(key)} /><LeverButton
        {entry}
        {reader}
      />{/if}
  </span>
</ListRow>
{#if reader.leversOf === key}
  {#await import('../trim/RowLevers.svelte') then { default: RowLevers }}
    <li>
      {#key stack.target}<RowLevers {row} />{/key}
    </li>
  {/await}
{/if}

<style>
  .indent,
  .position,
  .control {
    flex: none;
  }
  .position {
    width: 14px;
    margin-left: -2px;
    font-size: var(--size-small);
    text-align: center;
  }
  .label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 0;
    min-height: 36px;
  }
  .position ~ .label {
    min-height: 45px;
  }
  .name {
    font-weight: 500;
    line-height: 18px;
  }
  .absent {
    color: var(--text-soft);
  }
  .about {
    --size-small: 10px;
    display: flex;
    align-items: center;
    gap: 5px;
    overflow: hidden;
    line-height: 13px;
  }
  .key {
    font-size: 10.5px;
    line-height: 15px;
  }
  .expander {
    display: flex;
    align-items: center;
    gap: 1px;
    height: 24px;
    padding: 0 2px 0 7px;
    border-radius: var(--radius);
    color: var(--accent-text);
    font-size: var(--size-note);
  }
  .variants {
    padding-right: 7px;
  }
  .expander:hover {
    background: var(--bg-active);
  }
  .expander[aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }
  .share {
    flex: none;
    width: 12cqw;
    height: 4px;
    border-radius: 2px;
    background: color-mix(in srgb, var(--text) 8%, transparent);
  }
  .share > span {
    display: block;
    min-width: 2px;
    height: 100%;
    border-radius: inherit;
    background: var(--family);
  }
  .size {
    display: grid;
    min-width: 62px;
    line-height: 15px;
    text-align: end;
  }
  .tokens {
    font-weight: 500;
  }
  small {
    font-size: var(--size-small);
    font-weight: 400;
  }
  .reason {
    font-size: var(--size-note);
    white-space: nowrap;
  }
  .control {
    display: flex;
    align-items: center;
    justify-content: end;
    width: 84px;
  }
  @container (width < 480px) {
    .share {
      display: none;
    }
  }
  @container (width < 400px) {
    .reason {
      display: none;
    }
  }
</style>
