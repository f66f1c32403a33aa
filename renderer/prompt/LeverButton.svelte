<script lang="ts">
  import Scissors from '@lucide/svelte/icons/scissors'
  import type { Family } from '../../main/api/types.ts'
  import type { Reader } from './reader.svelte.ts'
  import { isSent, type Entry } from './rows.ts'

  /** Text that the user wrote is made smaller by editing it. */
  const WITHOUT_LEVERS: readonly Family[] = ['custom', 'project', 'other']

  const { entry, reader }: { entry: Entry; reader: Reader } = $props()
  const { key, row } = $derived(entry)
  const isOpen = $derived(reader.leversOf === key)

  function toggle() {
    reader.leversOf = isOpen ? null : key
    reader.select(key)
  }
</script>

{#if isOpen || (isSent(row) && !WITHOUT_LEVERS.includes(row.family))}
  <button
    type="button"
    title="Make this smaller"
    aria-label="Make smaller: {row.name}"
    aria-expanded={isOpen}
    tabindex={reader.selectedKey === key ? 0 : -1}
    onclick={toggle}
  >
    <Scissors />
  </button>
{/if}

<style>
  button {
    display: grid;
    flex: none;
    order: -1;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: 0 auto 0 -6px;
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  button > :global(svg) {
    width: 13px;
  }
  button:hover,
  button[aria-expanded='true'] {
    background: var(--bg-active);
    color: var(--accent-text);
  }
</style>
