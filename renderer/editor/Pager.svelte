<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'

  interface Tab {
    readonly key: string
    readonly title: string
    readonly isEdited: boolean
    readonly isInUse?: boolean
  }

  interface Props {
    /** What a page is called: "layer" or "option". */
    noun: string
    tabs: readonly Tab[]
    current: string
    onopen: (key: string) => void
  }

  const { noun, tabs, current, onopen }: Props = $props()
  const index = $derived(tabs.findIndex(({ key }) => key === current))
  const isAlone = $derived(tabs.length < 2)
  const isEdited = $derived(tabs[index]?.isEdited)
  let strip: HTMLElement

  $effect(() => {
    // Its dot makes the tab wider.
    void isEdited
    strip.children[index]?.scrollIntoView({ inline: 'nearest', block: 'nearest' })
  })

  export function step(direction: 1 | -1): void {
    const next = tabs.at((index + direction) % tabs.length)
    if (next) onopen(next.key)
  }
</script>

<div class="strip" bind:this={strip}>
  {#each tabs as { key, title, isEdited, isInUse } (key)}
    <button
      type="button"
      tabindex={key === current ? 0 : -1}
      aria-current={key === current}
      onclick={() => onopen(key)}
    >
      <span class="truncate" dir="auto">{title}</span>
      {#if isInUse}<Badge tone="good">In use</Badge>{/if}
      {#if isEdited}<span class="edited" role="img" aria-label="edited" title="Unsaved"></span>{/if}
    </button>
  {/each}
</div>
<div class="steps">
  <Button icon={ChevronLeft} label="Previous {noun}" disabled={isAlone} onclick={() => step(-1)} />
  <span class="position figure muted" role="status" aria-label="Position">
    {index + 1} of {tabs.length}
  </span>
  <Button icon={ChevronRight} label="Next {noun}" disabled={isAlone} onclick={() => step(1)} />
</div>

<style>
  .strip {
    position: relative;
    display: flex;
    flex: 1;
    gap: 2px;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: none;
  }
  button {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    max-width: 230px;
    height: var(--control-height);
    padding: 0 10px;
    border-radius: var(--radius);
    outline-offset: -2px;
    color: var(--text-soft);
  }
  button:hover {
    background: var(--bg-hover);
  }
  button[aria-current='true'] {
    background: var(--bg-active);
    color: var(--text);
  }
  .edited {
    flex: none;
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--accent-text);
  }
  .steps {
    display: flex;
    align-items: center;
  }
  .position {
    min-width: 56px;
    padding: 0 6px;
    font-size: var(--size-note);
    text-align: center;
  }
</style>
