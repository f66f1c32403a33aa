<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte'
  import type { Snippet } from 'svelte'

  interface Props {
    icon: LucideIcon
    title: string
    children: Snippet
    actions?: Snippet
  }

  const { icon: Icon, title, children, actions }: Props = $props()
</script>

<div class="empty">
  <span class="icon"><Icon /></span>
  <h2>{title}</h2>
  <div class="body muted">{@render children()}</div>
  {#if actions}<div class="actions">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 4px;
    padding: var(--gutter) var(--gutter) 8%;
    text-align: center;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    height: 36px;
    margin-bottom: 6px;
    border: var(--hairline);
    border-radius: var(--radius-large);
    background: var(--bg-subtle);
    color: var(--text-muted);
  }
  .body {
    display: grid;
    justify-items: center;
    gap: 8px;
    max-width: 420px;
    overflow-wrap: anywhere;
    text-wrap: balance;
  }
  .actions {
    display: flex;
    gap: 8px;
    margin-top: 10px;
  }
</style>
