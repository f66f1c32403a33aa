<script lang="ts">
  import { formatCount, formatNumber } from '../shared/format.ts'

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
  <div
    class="track"
    role="meter"
    aria-label={label}
    aria-valuemin={0}
    aria-valuemax={limit}
    aria-valuenow={Math.min(bytes, limit)}
    aria-valuetext={amount}
  >
    {#if bytes > 0}<span style:width="{Math.min(1, bytes / limit) * 100}%"></span>{/if}
  </div>
  <p class="amount figure">
    {amount}
    {#if bytes > limit}<strong>{formatNumber(bytes - limit)} over</strong>{/if}
  </p>
</div>

<style>
  .meter {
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
  .track {
    height: 4px;
    border-radius: 2px;
    background: color-mix(in srgb, var(--text) 8%, transparent);
  }
  .track > span {
    display: block;
    min-width: 3px;
    height: 100%;
    border-radius: inherit;
    background: var(--family);
  }
  .over {
    --family: var(--danger);
  }
  .over .amount {
    color: var(--danger);
  }
</style>
