<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    list: Snippet
    pane: Snippet
    /** The list's share of the width, in percent, until the user moves the divider. */
    share?: number
  }

  const MIN_SHARE = 30
  const MAX_SHARE = 70
  const KEY_STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 }

  let { list, pane, share = 50 }: Props = $props()
  let frame: HTMLElement
  let listSide: HTMLElement
  let paneSide: HTMLElement

  function resize(percent: number) {
    share = Math.min(MAX_SHARE, Math.max(MIN_SHARE, percent))
  }

  function drag(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return
    const { left, width } = frame.getBoundingClientRect()
    resize(((event.clientX - left) / width) * 100)
  }

  /** Tab alone would stop at every switch on the way to the pane. */
  function changeSide(event: KeyboardEvent) {
    const isEntering = event.key === 'ArrowDown' && document.activeElement?.matches('body, main')
    if (!(event.key === 'F6' || isEntering) || document.querySelector('dialog[open]')) return
    event.preventDefault()
    const isInList = listSide.contains(document.activeElement)
    const target = isInList
      ? paneSide.querySelector<HTMLElement>('section[tabindex]')
      : listSide.querySelector<HTMLElement>('[data-item][aria-current=true]')
    target?.focus()
  }
</script>

<svelte:window onkeydown={changeSide} />

<div class="split" bind:this={frame} style:grid-template-columns="{share}% 1px minmax(0, 1fr)">
  <div class="side" bind:this={listSide}>{@render list()}</div>
  <!-- A focusable separator is ARIA's window splitter, which the compiler does not know. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    role="separator"
    tabindex="0"
    aria-label="Width of the list"
    aria-orientation="vertical"
    aria-valuemin={MIN_SHARE}
    aria-valuemax={MAX_SHARE}
    aria-valuenow={Math.round(share)}
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    onpointermove={drag}
    onkeydown={(event) => resize(share + (KEY_STEPS[event.key] ?? 0))}
  ></div>
  <div class="side" bind:this={paneSide}>{@render pane()}</div>
</div>

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template-rows: minmax(0, 1fr);
    min-height: 0;
  }
  .side {
    display: flex;
    flex-direction: column;
    container-type: inline-size;
  }
  [role='separator'] {
    position: relative;
    z-index: 3;
    outline-offset: 0;
    background: var(--line);
    cursor: col-resize;
    touch-action: none;
    user-select: none;
  }
  [role='separator']::after {
    content: '';
    position: absolute;
    inset: 0 -5px 0 0;
  }
  [role='separator']:hover {
    background: var(--accent-text);
  }
</style>
