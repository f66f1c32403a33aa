<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte'
  import type { HTMLButtonAttributes } from 'svelte/elements'

  interface Props extends HTMLButtonAttributes {
    variant?: 'default' | 'primary' | 'danger' | 'quiet'
    icon?: LucideIcon
    /** The name and tooltip of a button that shows only its icon. */
    label?: string
  }

  const { variant = 'default', icon: Icon, label, children, ...rest }: Props = $props()
</script>

<button
  type="button"
  class={[variant, { square: !children }]}
  aria-label={label}
  title={label}
  {...rest}
>
  {#if Icon}<Icon />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control-height);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
    transition: background-color var(--quick);
  }
  .square {
    width: var(--control-height);
    padding: 0;
  }
  .default {
    border-color: var(--line-strong);
    background: var(--bg-raised);
    box-shadow: var(--shadow-control);
  }
  .quiet {
    color: var(--text-soft);
  }
  button:hover {
    background: var(--bg-active);
  }
  .danger {
    --accent: light-dark(#c9302a, #c93c37);
    --accent-hover: light-dark(#b3261e, #b5322d);
  }
  .primary,
  .danger {
    background: var(--accent);
    color: var(--on-accent);
  }
  .primary:hover,
  .danger:hover {
    background: var(--accent-hover);
  }
  button[aria-pressed='true'] {
    border-color: var(--accent-text);
    background: var(--bg-selected);
    color: var(--accent-text);
  }
  button:disabled,
  button[aria-disabled='true'] {
    opacity: 0.5;
    pointer-events: none;
  }
</style>
