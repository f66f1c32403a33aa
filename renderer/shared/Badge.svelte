<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    tone?: 'neutral' | 'good' | 'warning' | 'hit'
    title?: string
    children: Snippet
  }

  const { tone = 'neutral', title, children }: Props = $props()
</script>

<span class="figure {tone}" {title}>{@render children()}</span>

<style>
  span {
    flex: none;
    padding: 1px 6px;
    border-radius: 4px;
    background: var(--bg-active);
    color: var(--text-soft);
    font-size: var(--size-small);
    font-weight: 500;
  }
  .good {
    background: var(--good-bg);
    color: var(--good);
  }
  .warning {
    background: var(--warning-bg);
    color: var(--warning);
  }
  .hit {
    background: var(--hit);
    color: var(--text);
  }
</style>
