<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right'
  import { untrack } from 'svelte'
  import type { Setup, SetupComparison } from '../../main/api/types.ts'
  import Disclosure from '../instructions/Disclosure.svelte'
  import Badge from '../shared/Badge.svelte'
  import Banner from '../shared/Banner.svelte'
  import BeforeAfterBar from '../shared/BeforeAfterBar.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import DiffView from '../shared/DiffView.svelte'
  import { formatDifference, formatShare } from '../shared/format.ts'
  import Select from '../shared/Select.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import ChoiceTable from './ChoiceTable.svelte'
  import Outcome from './Outcome.svelte'
  import { LIVE_STATE } from './vocabulary.ts'

  const { setup, onclose }: { setup: Setup; onclose: () => void } = $props()
  const { api, setups, stack } = getWorkspace()
  const options = $derived(setups.all.map(({ name }) => name))
  const comparison = new Resource<SetupComparison>()
  let sides = $state(untrack(firstSides))
  const beforeLabel = $derived(sides.before ?? LIVE_STATE)
  const afterLabel = $derived(sides.after ?? LIVE_STATE)

  /** A setup that is live would be compared with itself, so another one takes the far side. */
  function firstSides(): { before: string | null; after: string | null } {
    const other = setups.all.find(({ departures }) => departures.length > 0)
    return setup.departures.length === 0 && other
      ? { before: setup.name, after: other.name }
      : { before: null, after: setup.name }
  }

  $effect(() => {
    void comparison.load(api.call('setup.compare', { target: stack.target, ...sides }))
  })
</script>

<Dialog title="Compare" isWide {onclose}>
  <div class="sides">
    <Select
      label="From"
      none={LIVE_STATE}
      {options}
      value={sides.before}
      onchange={(name) => (sides.before = name)}
    />
    <Button
      variant="quiet"
      icon={ArrowLeftRight}
      label="Swap the sides"
      onclick={() => (sides = { before: sides.after, after: sides.before })}
    />
    <Select
      label="To"
      none={LIVE_STATE}
      {options}
      value={sides.after}
      onchange={(name) => (sides.after = name)}
    />
  </div>
  <Outcome label="Comparison" isBusy={comparison.isLoading}>
    {#if comparison.isLoading}
      <Skeleton label="Measuring both" />
    {:else if comparison.error}
      <Banner tone="danger" title="They could not be compared">{comparison.error.message}</Banner>
    {:else if comparison.value}
      {const { before, after, windowTokens, choices, layers } = $derived(comparison.value)}
      <p role="status">
        <strong class="figure">
          {formatDifference({
            tokens: after.tokens - before.tokens,
            bytes: after.bytes - before.bytes,
          })}
        </strong>
        <span>
          from {formatShare(before.tokens, windowTokens)} to {formatShare(
            after.tokens,
            windowTokens,
          )} of the window
        </span>
        <Badge>measured</Badge>
      </p>
      <BeforeAfterBar {before} {after} {beforeLabel} {afterLabel} />
      {#if choices.length > 0}
        <ChoiceTable
          title="Differences"
          rows={choices}
          columns={[
            [beforeLabel, (choice) => choice.before],
            [afterLabel, (choice) => choice.after],
          ]}
        />
      {:else}
        <p>Both make the same choices.</p>
      {/if}
      {#if layers.length > 0}
        <div class="texts">
          <h3>Text that differs</h3>
          {#each layers as { name, diff }, index (index)}
            <Disclosure label={name}><DiffView {diff} /></Disclosure>
          {/each}
        </div>
      {/if}
    {/if}
  </Outcome>
  {#snippet actions()}<Button type="submit">Close</Button>{/snippet}
</Dialog>

<style>
  .sides,
  p {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .sides {
    margin-left: -8px;
  }
  .texts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .sides,
  strong,
  h3 {
    color: var(--text);
  }
</style>
