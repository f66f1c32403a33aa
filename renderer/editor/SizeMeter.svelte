<script lang="ts">
  import { formatCount, formatNumber } from '../shared/format.ts'
  import Meter from '../shared/Meter.svelte'

  interface Props {
    label: string
    bytes: number
    limit: number
    tokens?: number
  }

  const { label, bytes, limit, tokens }: Props = $props()
  const amount = $derived(`${formatCount(bytes, 'byte')} of ${limit / 1024} KiB`)
</script>

<div class={['meter', { over: bytes > limit }]}>
  <p class="figure">
    <strong>{label}</strong>
    {#if tokens !== undefined}<span class="muted">{formatCount(tokens, 'token')}</span>{/if}
  </p>
  <Meter {label} {limit} text={amount} parts={[{ amount: bytes }]} />
  <p class="amount figure">
    {amount}
    {#if bytes > limit}<strong>{formatNumber(bytes - limit)} over</strong>{/if}
  </p>
</div>

<style>
  .meter {
    --meter-height: 4px;
    display: grid;
    gap: 4px;
    font-size: var(--size-note);
  }
  p {
    display: flex;
    justify-content: space-between;
    gap: 8px;
  }
  .amount {
    color: var(--text-muted);
  }
  .over {
    --family: var(--danger);
  }
  .over .amount {
    color: var(--danger);
  }
</style>
