<script lang="ts">
  import type { Usage } from '../../main/api/types.ts'
  import { formatCount, formatNumber, formatShare } from '../shared/format.ts'
  import { formatTime, totalsOf } from './conversations.ts'

  const { usage }: { usage: readonly Usage[] } = $props()
  const most = $derived(Math.max(1, ...usage.map(({ inputTokens }) => inputTokens)))
  const { input, cached } = $derived(totalsOf(usage))
  const percent = (part: number, whole: number) => `${Math.min(100, (part / (whole || 1)) * 100)}%`
</script>

<figure>
  <figcaption>
    <strong>{formatShare(cached, input)} of {formatCount(input, 'input token')} cached</strong>
    <span class="key muted"><i class="cached"></i>Cached</span>
    <span class="key muted"><i></i>Not cached</span>
  </figcaption>
  <div
    class="plot"
    role="img"
    aria-label="Input and cached tokens of {formatCount(
      usage.length,
      'request',
    )}, oldest first. The table below has the figures."
  >
    <div class="scale muted figure"><span>{formatNumber(most)}</span><span>0</span></div>
    <div class="bars">
      {#each usage as { at, inputTokens, cachedTokens, cacheDrop }, index (index)}
        <div
          class={['bar', { drop: cacheDrop }]}
          style:height={percent(inputTokens, most)}
          title="{formatTime(at)}: {formatNumber(cachedTokens)} of {formatNumber(
            inputTokens,
          )} cached"
        >
          <div class="cached" style:height={percent(cachedTokens, inputTokens)}></div>
        </div>
      {/each}
    </div>
  </div>
</figure>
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
  figcaption {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 12px;
  }
  strong {
    flex: 1 0 auto;
    color: var(--text);
  }
  .key,
  .scale {
    font-size: var(--size-small);
  }
  .plot {
    display: flex;
    gap: 8px;
    height: 104px;
    margin-top: 20px;
  }
  .scale {
    display: grid;
    align-content: space-between;
    margin: -7px 0;
    text-align: end;
  }
  .bars {
    display: flex;
    flex: 1;
    align-items: end;
    gap: 0.4%;
    border-top: 1px dashed var(--line-strong);
    border-bottom: 1px solid var(--line-strong);
  }
  .bar {
    position: relative;
    display: grid;
    flex: 0 1 32px;
    align-items: end;
  }
  i {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 5px;
  }
  .bar,
  i {
    border-radius: 2px 2px 0 0;
    background: color-mix(in srgb, var(--track) 35%, transparent);
    box-shadow: inset 0 0 0 1px var(--track);
  }
  .cached {
    background: var(--accent);
    box-shadow: none;
  }
  .drop::before {
    content: '▼' / '';
    color: var(--warning);
    font-size: 9px;
  }
  .bar.drop::before {
    position: absolute;
    bottom: 100%;
    left: 50%;
    translate: -50%;
  }
  p.drop::before {
    margin-right: 6px;
  }
  summary {
    width: fit-content;
    cursor: pointer;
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
