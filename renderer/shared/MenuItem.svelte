<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte'

  interface Props {
    icon: LucideIcon
    label: string
    hint?: string
    isCurrent?: boolean
    onclick: () => void
  }

  const { icon: Icon, label, hint, isCurrent, onclick }: Props = $props()
</script>

<button type="button" aria-current={isCurrent} title={hint} {onclick}>
  <Icon />
  <span class="label truncate">{label}</span>
  {#if hint}<span class="hint muted truncate">{hint}</span>{/if}
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    min-width: 190px;
    height: 30px;
    padding: 0 8px;
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  button:hover,
  button:focus-visible {
    background: var(--bg-active);
  }
  button > :global(svg) {
    color: var(--text-muted);
  }
  [aria-current='true'],
  [aria-current='true'] > :global(svg) {
    color: var(--accent-text);
    font-weight: 500;
  }
  .hint {
    flex: 1;
    font-size: var(--size-note);
    font-weight: 400;
    text-align: end;
  }
</style>
