<script lang="ts">
  import Badge from '../shared/Badge.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import type { Marked, Match } from './matches.ts'

  interface Props {
    id: string
    match: Match
    isActive: boolean
    showsGroup: boolean
    onpoint: () => void
    onrun: () => void
  }

  const { id, match, isActive, showsGroup, onpoint, onrun }: Props = $props()
  const { group, icon: Icon, state, caution, shortcut } = $derived(match.command)

  function reveal(row: HTMLElement) {
    if (isActive && match && !row.matches(':hover')) row.scrollIntoView({ block: 'nearest' })
  }
</script>

{#snippet marked(pieces: Marked)}
  {#each pieces as piece, index (index)}{#if typeof piece === 'string'}{piece}{:else}<mark>
        {piece.hit}
      </mark>{/if}{/each}
{/snippet}

<!-- The focus stays in the field, which has the keys. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
<div
  {id}
  role="option"
  aria-selected={isActive}
  onpointermove={onpoint}
  onclick={onrun}
  {@attach reveal}
>
  <span class="icon">
    {#if typeof Icon === 'string'}
      <FamilyDot family={Icon} isHollow={state?.tone !== 'good'} />
    {:else}
      <Icon />
    {/if}
  </span>
  <span class="name truncate">{@render marked(match.name)}</span>
  <span class="detail muted truncate">{@render marked(match.detail)}</span>
  {#if caution}<Badge tone="warning">{caution}</Badge>{/if}
  {#if showsGroup}<span class="aside muted">{group}</span>{/if}
  {#if shortcut && !showsGroup}<span class="aside muted" aria-hidden="true">{shortcut}</span>{/if}
  {#if state}<Badge tone={state.tone}>{state.label}</Badge>{/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 32px;
    padding: 0 10px;
    border-radius: var(--radius);
    cursor: pointer;
  }
  [aria-selected='true'] {
    /* Drawn only in forced colours, where the background is not. */
    outline: 1px solid transparent;
    background: var(--bg-selected);
    box-shadow: inset 2px 0 var(--accent-text);
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 15px;
    margin-right: 2px;
    color: var(--text-muted);
  }
  .name {
    font-weight: 500;
  }
  .detail {
    flex: 1;
  }
  .detail,
  .aside {
    font-size: var(--size-note);
    white-space: nowrap;
  }
  mark {
    border-radius: 2px;
    background: var(--hit);
    color: var(--text);
  }
</style>
