<script lang="ts">
  import Info from '@lucide/svelte/icons/info'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import type { Snippet } from 'svelte'

  interface Props {
    tone: 'info' | 'warning' | 'danger'
    title?: string
    children: Snippet
    actions?: Snippet
  }

  const { tone, title, children, actions }: Props = $props()
</script>

<div class="banner {tone}" role={tone === 'info' ? 'note' : 'alert'}>
  {#if tone === 'info'}<Info />{:else}<TriangleAlert />{/if}
  <div class="body">
    {#if title}<strong>{title}</strong>{/if}
    {@render children()}
  </div>
  {#if actions}<div class="actions">{@render actions()}</div>{/if}
</div>

<style>
  .banner {
    --tone: var(--text-muted);
    display: flex;
    gap: 9px;
    padding: 9px 12px;
    border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
    border-radius: 8px;
    background: var(--bg-subtle);
  }
  .warning {
    --tone: var(--warning);
    background: var(--warning-bg);
  }
  .danger {
    --tone: var(--danger);
    background: var(--danger-bg);
  }
  .banner > :global(svg) {
    margin-top: 2px;
    color: var(--tone);
  }
  .body {
    display: grid;
    flex: 1;
    align-content: start;
    gap: 3px;
    min-width: 0;
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
  strong {
    color: var(--text);
  }
  .actions {
    display: flex;
    align-items: center;
    gap: 8px;
  }
</style>
