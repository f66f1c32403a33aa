<script lang="ts">
  import Meter from '../shared/Meter.svelte'

  const { done, total }: { done: number; total: number | null } = $props()
  const text = $derived(total ? `${done} of ${total} measured` : 'Measuring…')
</script>

<div class="muted figure" aria-busy="true">
  <Meter label="Measuring the levers" {text} limit={total ?? 1} parts={[{ amount: done }]} />
  {text}
</div>

<style>
  div {
    --meter-height: 6px;
    --family: var(--accent);
    display: grid;
    grid-template-columns: 72px auto;
    align-items: center;
    gap: 8px;
    font-size: var(--size-note);
  }
</style>
