<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import Button from '../shared/Button.svelte'
  import { formatNumber } from '../shared/format.ts'
  import SearchField from '../shared/SearchField.svelte'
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
  <SearchField
    bind:value={() => reader.query, (query) => reader.search(query)}
    aria-label="Search the prompt"
    placeholder="Search all text"
    maxlength={MAX_QUERY_LENGTH}
    onkeydown={handleKey}
  >
    <span class="figure" role="status">{tally}</span>
    {#if reader.hitCount > 0}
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
  </SearchField>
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
  span {
    margin-right: 7px;
    color: var(--text-muted);
    font-size: var(--size-small);
  }
</style>
