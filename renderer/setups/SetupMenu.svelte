<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right'
  import Bookmark from '@lucide/svelte/icons/bookmark'
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import Button from '../shared/Button.svelte'
  import MenuItem from '../shared/MenuItem.svelte'
  import Popover from '../shared/Popover.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { standingOf } from './vocabulary.ts'

  const { navigation, setups } = getWorkspace()
  const { all, current } = $derived(setups)
  const hasDeparted = $derived(Boolean(current?.departures.length))
</script>

<Popover label="Choose a setup">
  {#snippet trigger(opens)}
    <Button {...opens} variant="quiet">
      <span class="label muted">Setup</span>
      <span class="name truncate">{current?.name ?? 'None'}</span>
      {#if hasDeparted}
        <span
          class="mark"
          role="img"
          aria-label="changed"
          title="The live state differs from this setup"
        ></span>
      {/if}
      <ChevronDown />
    </Button>
  {/snippet}
  {#snippet children(close)}
    <div>
      {#each all as setup (setup.name)}
        <MenuItem
          icon={Bookmark}
          label={setup.name}
          hint={standingOf(setup, current)?.label}
          isCurrent={setup === current}
          onclick={() => {
            close()
            setups.previewed = setup
          }}
        />
      {/each}
      <hr />
      <MenuItem
        icon={ArrowRight}
        label="Compare and manage"
        onclick={() => {
          close()
          navigation.open('setups', current?.name)
        }}
      />
    </div>
  {/snippet}
</Popover>

<style>
  .label {
    font-weight: 400;
  }
  .name {
    max-width: min(180px, 12vw);
    color: var(--text);
  }
  .mark {
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: light-dark(#c47f08, var(--warning));
    forced-color-adjust: none;
  }
  div {
    width: 260px;
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line-strong);
  }
</style>
