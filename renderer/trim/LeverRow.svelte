<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import { tick } from 'svelte'
  import type { Lever } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { formatDelta } from '../shared/format.ts'
  import LeverWords from './LeverWords.svelte'

  interface Props {
    lever: Lever
    isTicked: boolean
    isTabStop: boolean
    onfocus: () => void
    ontick: (isTicked: boolean) => void
    onrelease: () => Promise<void>
  }

  const { lever, isTicked, isTabStop, onfocus, ontick, onrelease }: Props = $props()
  const id = $props.id()
  const item = $derived({
    id,
    'data-item': true,
    'aria-current': isTabStop,
    'aria-describedby': `${id}-words ${id}-saving`,
    tabindex: isTabStop ? 0 : -1,
    onfocus,
  })

  // The checkbox and the button replace each other, which would drop the focus.
  const isApplied = $derived(lever.isApplied)
  $effect.pre(() => {
    void isApplied
    if (document.activeElement?.id === id)
      void tick().then(() => document.getElementById(id)?.focus())
  })
</script>

{#snippet facts()}
  <LeverWords id="{id}-words" {lever} />
  <span id="{id}-saving" class="saving figure">
    {#if lever.unmeasured && lever.savedBytes === 0}
      <small class="muted">not measured</small>
    {:else}
      <span class={{ counted: isTicked || isApplied }}>
        {formatDelta(-lever.savedTokens)} <small class="muted">tok</small>
      </span>
      <small class="muted">{formatDelta(-lever.savedBytes)} B</small>
    {/if}
  </span>
{/snippet}

<li data-lever={lever.id}>
  {#if isApplied}
    <div class="row">
      <span class="mark"><Check /></span>
      {@render facts()}
      <Button {...item} aria-label="Take back: {lever.name}" onclick={onrelease}>Take back</Button>
    </div>
  {:else}
    <label class="row">
      <span class="mark">
        <input
          {...item}
          type="checkbox"
          aria-label={lever.name}
          checked={isTicked}
          onchange={({ currentTarget }) => ontick(currentTarget.checked)}
        />
      </span>
      {@render facts()}
    </label>
  {/if}
</li>

<style>
  .row {
    display: flex;
    align-items: start;
    gap: 10px;
    padding: 8px 14px 8px var(--gutter);
    border-bottom: var(--hairline);
  }
  label {
    cursor: pointer;
  }
  label:hover {
    background: var(--bg-hover);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent-text);
    outline-offset: -2px;
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 15px;
    height: 19px;
    color: var(--good);
  }
  input {
    outline: none;
    accent-color: var(--accent);
    cursor: inherit;
  }
  .saving {
    display: grid;
    min-width: 70px;
    font-weight: 500;
    line-height: 18px;
    text-align: end;
  }
  .counted {
    color: var(--good);
  }
  small {
    font-size: var(--size-small);
    font-weight: 400;
  }
</style>
