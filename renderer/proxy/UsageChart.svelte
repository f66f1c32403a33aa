<script lang="ts">
  import type { Usage } from '../../main/api/types.ts'
  import CacheBars from '../shared/CacheBars.svelte'
  import { formatCount, formatNumber, formatShare } from '../shared/format.ts'
  import { formatTime, totalsOf } from './conversations.ts'

  const { usage }: { usage: readonly Usage[] } = $props()
  const bars = $derived(
    usage.map((one) => ({ ...one, name: formatTime(one.at), isDrop: Boolean(one.cacheDrop) })),
  )
  const { input, cached } = $derived(totalsOf(usage))
</script>

<CacheBars
  {bars}
  label="Input and cached tokens of {formatCount(
    usage.length,
    'request',
  )}, oldest first. The table below has the figures."
>
  {#snippet caption()}<strong>
      {formatShare(cached, input)} of {formatCount(input, 'input token')} cached
    </strong>{/snippet}
</CacheBars>
{#each usage.filter(({ cacheDrop }) => cacheDrop) as { at, cacheDrop }, index (index)}
  <p class="drop">
    Cache drop at {formatTime(at)}:
    {#if cacheDrop?.layer}<code>{cacheDrop.layer}</code> changed first{:else}cause unknown{/if}
  </p>
{/each}
<details>
  <summary>Every request</summary>
  <table class="figure">
    <thead>
      <tr><th scope="col">Time</th><th scope="col">Input</th><th scope="col">Cached</th></tr>
    </thead>
    <tbody>
      {#each usage as { at, inputTokens, cachedTokens, cacheDrop }, index (index)}
        <tr>
          <td>{formatTime(at)}{cacheDrop ? ', cache drop' : ''}</td>
          <td>{formatNumber(inputTokens)}</td>
          <td>{formatNumber(cachedTokens)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</details>

<style>
  strong {
    color: var(--text);
  }
  .drop::before {
    content: '▼' / '';
    margin-right: 6px;
    color: var(--warning);
    font-size: 9px;
  }
  table {
    width: 100%;
    margin-top: 4px;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 3px 0;
    border-bottom: var(--hairline);
    font-weight: 400;
    text-align: end;
  }
  th {
    color: var(--text-muted);
  }
  tr > :first-child {
    text-align: start;
  }
</style>
