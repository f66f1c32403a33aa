<script lang="ts">
  import type { Snippet } from 'svelte'
  import { moveFocus } from './keyboard.ts'

  interface Props {
    label: string
    align?: 'start' | 'end'
    /** Spread the argument on the button that opens the popover. */
    trigger: Snippet<[{ popovertarget: string }]>
    children: Snippet<[close: () => void]>
  }

  const { label, align = 'start', trigger, children }: Props = $props()
  const id = $props.id()
  let panel: HTMLElement
  let isOpen = $state(false)

  const controls = () => panel.querySelectorAll<HTMLElement>('input, button')

  // The content stays until now: the browser gives the focus back only if it is still inside.
  function settle({ newState }: ToggleEvent) {
    isOpen = newState === 'open'
    if (isOpen) (controls()[0] ?? panel).focus()
  }
</script>

{@render trigger({ popovertarget: id })}
<div
  bind:this={panel}
  {id}
  popover="auto"
  role="dialog"
  tabindex="-1"
  aria-label={label}
  class={align}
  onbeforetoggle={(event) => (isOpen ||= event.newState === 'open')}
  ontoggle={settle}
  onkeydown={(event) => moveFocus(event, controls(), document.activeElement)}
>
  {#if isOpen}{@render children(() => panel.hidePopover())}{/if}
</div>

<style>
  div {
    inset: auto;
    max-width: calc(100vw - 24px);
    max-height: 80vh;
    margin: 4px 0;
    padding: 5px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    outline: none;
    background: var(--bg-raised);
    box-shadow: var(--shadow-floating);
    color: inherit;
    position-area: bottom span-right;
    position-try-fallbacks: flip-inline, flip-block;
  }
  .end {
    position-area: bottom span-left;
  }
</style>
