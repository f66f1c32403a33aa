<script lang="ts">
  import type { SkillBudget } from '../../main/api/types.ts'
  import { formatNumber } from '../shared/format.ts'
  import Meter from '../shared/Meter.svelte'

  const { budget }: { budget: SkillBudget } = $props()
  const { limit, used, wanted } = $derived(budget)
  const isOver = $derived(wanted > limit)
  const reading = $derived(
    isOver
      ? `${formatNumber(wanted)} wanted, ${formatNumber(limit)} allowed`
      : `${formatNumber(used)} of ${formatNumber(limit)} used`,
  )
</script>

<div>
  <Meter
    label="Catalog budget"
    text={reading}
    {limit}
    parts={[{ amount: isOver ? wanted : used }]}
  />
  <p class="figure">Budget <span class={isOver ? 'over' : 'muted'}>{reading}</span></p>
</div>

<style>
  div {
    --meter-height: calc(var(--gutter) + 2px);
  }
  p {
    margin-top: 9px;
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  span {
    margin-left: 2px;
  }
  .over {
    color: var(--danger);
  }
</style>
