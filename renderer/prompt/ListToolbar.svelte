<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import Search from '@lucide/svelte/icons/search'
  import Button from '../shared/Button.svelte'
  import { formatNumber } from '../shared/format.ts'
  import { findShortcut, MODIFIER_LABEL } from '../shared/keyboard.ts'
  import Segmented from '../shared/Segmented.svelte'
  import KindsHelp from './KindsHelp.svelte'
  import type { Reader } from './reader.svelte.ts'

  const MAX_QUERY_LENGTH = 1000

  const { reader }: { reader: Reader } = $props()

  const tally = $derived.by(() => {
    if (reader.query === '') return ''
    if (reader.hitCount === 0) return 'No matches'
    const count = formatNumber(reader.hitCount)
    return reader.hitNumber === null
      ? `${count} found`
      : `${formatNumber(reader.hitNumber)} of ${count}`
  })

  function handleKey(event: KeyboardEvent) {
    if (event.isComposing) return
    if (event.key === 'Enter') reader.step(event.shiftKey ? -1 : 1)
    if (event.key === 'Escape') reader.search('')
  }
</script>

<div class="toolbar">
  <div class="field" role="search">
    <Search />
    <input
      {@attach findShortcut}
      bind:value={() => reader.query, (query) => reader.search(query)}
      type="search"
      aria-label="Search the prompt"
      placeholder="Search all text"
      maxlength={MAX_QUERY_LENGTH}
      spellcheck="false"
      onkeydown={handleKey}
    />
    <span class="figure" role="status">{tally}</span>
    {#if reader.query === ''}
      <kbd>{MODIFIER_LABEL}F</kbd>
    {:else if reader.hitCount > 0}
      <Button
        variant="quiet"
        icon={ChevronUp}
        label="Previous match"
        onclick={() => reader.step(-1)}
      />
      <Button
        variant="quiet"
        icon={ChevronDown}
        label="Next match"
        onclick={() => reader.step(1)}
      />
    {/if}
  </div>
  <Segmented
    label="Sort by"
    options={{ request: 'Order', cost: 'Cost' }}
    value={reader.order}
    onchange={(order) => (reader.order = order)}
  />
  <KindsHelp />
</div>

<style>
  .toolbar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    height: var(--bar-height);
    padding: 0 10px 0 var(--gutter);
    border-bottom: var(--hairline);
  }
  .field {
    display: flex;
    flex: 1;
    align-items: center;
    padding: 0 1px 0 8px;
    color: var(--text-muted);
  }
  .field > :global(*) {
    --control-height: 24px;
  }
  .field:has(input:focus-visible) {
    outline: 2px solid var(--accent-text);
  }
  input {
    flex: 1;
    min-width: 0;
    height: 100%;
    padding: 0 6px;
    outline: none;
    color: var(--text);
  }
  input::-webkit-search-cancel-button {
    display: none;
  }
  span,
  kbd {
    margin-right: 7px;
    font-family: inherit;
    font-size: var(--size-small);
  }
</style>
