<script lang="ts">
  import Meter from './Meter.svelte'

  interface Props {
    label: string
    text: string
    done: number
    total: number
    /** Whether the figures near it are still to change. */
    isBusy?: boolean
  }

  const { label, text, done, total, isBusy }: Props = $props()
</script>

<div class="muted figure" aria-busy={isBusy}>
  <Meter {label} {text} limit={total} parts={[{ amount: done }]} />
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
