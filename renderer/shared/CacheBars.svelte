<script lang="ts">
  import type { Snippet } from 'svelte'
  import { formatNumber } from './format.ts'

  /** Input tokens as bars, with the cached part filled. */
  interface Props {
    label: string
    bars: readonly { name: string; inputTokens: number; cachedTokens: number; isDrop?: boolean }[]
    caption: Snippet
  }

  const { label, bars, caption }: Props = $props()
  const most = $derived(Math.max(1, ...bars.map(({ inputTokens }) => inputTokens)))
  const percent = (part: number, whole: number) => `${Math.min(100, (part / (whole || 1)) * 100)}%`
</script>

<figure>
  <figcaption>
    <span class="caption">{@render caption()}</span>
    <span class="key muted"><i class="cached"></i>Cached</span>
    <span class="key muted"><i></i>Not cached</span>
  </figcaption>
  <div class="plot" role="img" aria-label={label}>
    <div class="scale muted figure"><span>{formatNumber(most)}</span><span>0</span></div>
    <div class="bars">
      {#each bars as { name, inputTokens, cachedTokens, isDrop }, index (index)}
        <div
          class={['bar', { drop: isDrop }]}
          style:height={percent(inputTokens, most)}
          title="{name}: {formatNumber(cachedTokens)} of {formatNumber(inputTokens)} cached"
        >
          <div class="cached" style:height={percent(cachedTokens, inputTokens)}></div>
        </div>
      {/each}
    </div>
  </div>
</figure>

<style>
  figcaption {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 12px;
  }
  .caption {
    flex: 1 0 auto;
  }
  .key,
  .scale {
    font-size: var(--size-small);
  }
  .plot {
    display: flex;
    gap: 8px;
    height: var(--plot-height, 104px);
    margin-top: var(--plot-gap, 20px);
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
    flex: 0 1 var(--bar-width, 32px);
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
    position: absolute;
    bottom: 100%;
    left: 50%;
    translate: -50%;
  }
</style>
