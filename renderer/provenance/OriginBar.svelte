<script lang="ts">
  import type { Review } from '../../main/api/types.ts'
  import { formatNumber } from '../shared/format.ts'
  import Legend from '../shared/Legend.svelte'
  import StackedBar from '../shared/StackedBar.svelte'
  import { countOrigins } from './origins.ts'

  const { review }: { review: Review } = $props()
  const origins = $derived(countOrigins(review))
</script>

<div>
  <StackedBar>
    {#each origins as { title, amount, color } (title)}
      <span {title} style:flex-grow={amount} style:background={color}></span>
    {/each}
  </StackedBar>
  <Legend label="Added lines by origin">
    {#each origins as { title, amount, color } (title)}
      <li>
        <i style:background={color}></i>
        {title}
        <span class="muted figure">{formatNumber(amount)}</span>
      </li>
    {/each}
  </Legend>
</div>

<style>
  i {
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
</style>
