<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import X from '@lucide/svelte/icons/x'
  import type { Toast } from '../state/toasts.svelte.ts'
  import Button from './Button.svelte'
  import { MODIFIER_LABEL } from './keyboard.ts'

  interface Props {
    toast: Toast
    isPaused: boolean
    onundo: () => void
    ondismiss: () => void
  }

  const NOTICE_MS = 3000
  const UNDO_MS = 10_000

  const { toast, isPaused, onundo, ondismiss }: Props = $props()

  $effect(() => {
    // A refusal stays until it has been read and dismissed.
    if (isPaused || toast.tone === 'danger') return
    const timer = setTimeout(ondismiss, toast.undo ? UNDO_MS : NOTICE_MS)
    return () => clearTimeout(timer)
  })
</script>

<div class="toast {toast.tone}" role={toast.tone === 'danger' ? 'alert' : undefined}>
  {#if toast.tone === 'good'}<CircleCheck />{:else}<TriangleAlert />{/if}
  <div class="words">
    <strong>{toast.title}</strong>
    {#if toast.detail}<p class="muted">{toast.detail}</p>{/if}
  </div>
  {#if toast.undo}<Button title="{MODIFIER_LABEL}Z" onclick={onundo}>Undo</Button>{/if}
  <Button variant="quiet" icon={X} label="Dismiss" onclick={ondismiss} />
</div>

<style>
  .toast {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 9px 8px 9px 13px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    background: var(--bg-raised);
    box-shadow: var(--shadow-floating);
    animation: rise var(--quick);
  }
  /* In a low window, a pile of confirmations would cover the whole pane. */
  @media (height < 700px) {
    .good:not(:last-child) {
      display: none;
    }
  }
  .good > :global(svg) {
    color: var(--good);
  }
  .danger > :global(svg) {
    color: var(--danger);
  }
  .words {
    flex: 1;
    min-width: 0;
    margin: 0 4px;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 500;
  }
  p {
    font-size: var(--size-note);
  }
  @keyframes rise {
    from {
      translate: 0 8px;
    }
  }
</style>
