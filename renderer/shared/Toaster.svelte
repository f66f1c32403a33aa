<script lang="ts">
  import type { Toast, Toasts } from '../state/toasts.svelte.ts'
  import { shortcutKey } from './keyboard.ts'
  import ToastCard from './ToastCard.svelte'

  const { toasts }: { toasts: Toasts } = $props()
  let region: HTMLElement
  let isPaused = $state(false)

  // Asked of the element each time: removing a toast under the pointer or focus sends no event.
  function updatePause() {
    queueMicrotask(
      () => (isPaused = toasts.shown.length > 0 && region.matches(':hover, :focus-within')),
    )
  }
  $effect(() => {
    if (toasts.shown) updatePause()
  })

  function undo(toast: Toast) {
    toasts.dismiss(toast)
    toast.undo?.()
  }

  function undoNewest(event: KeyboardEvent) {
    const isTyping = document.activeElement?.matches(':read-write')
    const newest = toasts.shown.findLast((toast) => toast.undo)
    if (newest && !isTyping && shortcutKey(event) === 'z') undo(newest)
  }
</script>

<svelte:window onkeydown={undoNewest} />

<section
  bind:this={region}
  aria-label="Notifications"
  aria-live="polite"
  onpointerenter={updatePause}
  onpointerleave={updatePause}
  onfocusin={updatePause}
  onfocusout={updatePause}
>
  {#each toasts.shown as toast (toast)}
    <ToastCard
      {toast}
      {isPaused}
      onundo={() => undo(toast)}
      ondismiss={() => toasts.dismiss(toast)}
    />
  {/each}
</section>

<style>
  section {
    position: fixed;
    right: 16px;
    bottom: 16px;
    z-index: 10;
    display: grid;
    gap: 6px;
    width: clamp(330px, 33vw, 460px);
  }
</style>
