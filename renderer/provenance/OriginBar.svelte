<script lang="ts">
  import type { Review } from '../../main/api/types.ts'
  import { formatNumber } from '../shared/format.ts'
  import { countOrigins } from './origins.ts'

  const { review }: { review: Review } = $props()
  const origins = $derived(countOrigins(review))
</script>

<div>
  <div class="bar">
    {#each origins as { title, amount, color } (title)}
      <span {title} style:flex-grow={amount} style:background={color}></span>
    {/each}
  </div>
  <ul aria-label="Added lines by origin">
    {#each origins as { title, amount, color } (title)}
      <li>
        <i style:background={color}></i>
        {title}
        <span class="muted figure">{formatNumber(amount)}</span>
      </li>
    {/each}
  </ul>
</div>

<style>
  .bar {
    display: flex;
    gap: 2px;
    height: calc(var(--gutter) + 2px);
    overflow: hidden;
    border-radius: var(--radius);
    forced-color-adjust: none;
  }
  .bar span {
    flex-basis: 0;
    min-width: 4px;
    border-radius: 2px;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px calc(var(--gutter) * 0.75);
    margin-top: 9px;
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  i {
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
</style>
