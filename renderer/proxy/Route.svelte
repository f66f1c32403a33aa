<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte'
  import Cloud from '@lucide/svelte/icons/cloud'
  import Terminal from '@lucide/svelte/icons/terminal'
  import Waypoints from '@lucide/svelte/icons/waypoints'
  import type { ProxyReport } from '../../main/api/types.ts'

  const { report, isRouted }: { report: ProxyReport; isRouted: boolean } = $props()
  const isOn = $derived(report.state.kind !== 'off')
  const proxyState = $derived.by(() => {
    const { state, port } = report
    if (state.kind === 'off') return 'Off'
    return state.kind === 'running'
      ? `Running on port ${port}`
      : `Port ${port}, process ${state.pid}`
  })
</script>

{#snippet stop(Icon: LucideIcon, name: string, state: string, isLit: boolean)}
  <li class={{ lit: isLit }}>
    <div class="stop">
      <span class="icon"><Icon /></span>
      <strong>{name}</strong>
      <span class="state muted truncate" title={state}>{state}</span>
    </div>
  </li>
{/snippet}

<ol aria-label="The way of a request" class={{ broken: isRouted && !isOn }}>
  {@render stop(Terminal, 'Codex', isRouted ? 'Connected' : 'Goes direct', isRouted)}
  {@render stop(Waypoints, 'Proxy', proxyState, isOn)}
  {@render stop(Cloud, 'Upstream', report.upstream ?? 'OpenAI, by your login', isOn)}
</ol>

<style>
  ol {
    display: flex;
  }
  li {
    --wire: var(--track);
    display: flex;
    align-items: center;
    min-width: 0;
  }
  li:not(:last-child) {
    flex: 1 0 auto;
  }
  li:not(:last-child)::before {
    content: '';
    flex: 1;
    order: 1;
    min-width: 20px;
    margin-left: 8px;
    border-top: 2px dotted var(--wire);
  }
  li:not(:last-child)::after {
    content: '';
    order: 2;
    margin-right: 8px;
    border: 5px solid transparent;
    border-right: 0;
    border-left: 7px solid var(--wire);
  }
  li.lit {
    --wire: var(--good);
  }
  li.lit::before {
    border-top-style: solid;
  }
  .broken .lit {
    --wire: var(--danger);
  }
  .stop {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    column-gap: 10px;
    min-width: 150px;
    max-width: 280px;
    padding: 6px 14px 6px 8px;
    border: var(--hairline);
    border-radius: var(--radius-large);
    background: var(--bg-subtle);
    line-height: 1.3;
  }
  .icon {
    display: grid;
    grid-row: span 2;
    place-items: center;
    width: 30px;
    height: 30px;
    border-radius: var(--radius);
    background: var(--bg-active);
    color: var(--text-muted);
  }
  .lit .icon {
    background: color-mix(in srgb, var(--wire) 14%, transparent);
    color: var(--wire);
  }
  .state {
    font-size: var(--size-note);
  }
</style>
