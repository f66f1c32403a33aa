<script lang="ts">
  /** Amounts laid end to end against a limit. What lies past the limit is hatched. */
  interface Props {
    label: string
    /** The reading in words, such as "31,000 of 32,768 bytes". */
    text: string
    limit: number
    /** A part's colour is `--family` unless it names another. */
    parts: readonly { readonly amount: number; readonly title?: string; readonly color?: string }[]
  }

  const { label, text, limit, parts }: Props = $props()
  const total = $derived(parts.reduce((sum, { amount }) => sum + amount, 0))
  const percent = (amount: number) => `${(amount / Math.max(total, limit, 1)) * 100}%`
</script>

<div
  class="meter"
  role="meter"
  aria-label={label}
  aria-valuemin={0}
  aria-valuemax={limit}
  aria-valuenow={Math.min(total, limit)}
  aria-valuetext={text}
>
  <div class="track">
    {#each parts as { amount, title, color }, index (index)}
      {#if amount > 0}
        <span class="part" {title} style:width={percent(amount)} style:background={color}></span>
      {/if}
    {/each}
    {#if total > limit}<span class="over" style:left={percent(limit)}></span>{/if}
  </div>
  {#if total > limit}<span class="limit" style:left={percent(limit)}></span>{/if}
</div>

<style>
  .meter {
    position: relative;
    flex: none;
  }
  .track {
    position: relative;
    display: flex;
    height: var(--meter-height, 16px);
    overflow: hidden;
    border-radius: 4px;
    background: color-mix(in srgb, var(--text) 8%, transparent);
  }
  .part {
    background: var(--family, var(--accent));
  }
  .part + .part {
    box-shadow: inset 2px 0 var(--bg);
  }
  .over {
    position: absolute;
    inset-block: 0;
    right: 0;
    background: repeating-linear-gradient(
      135deg,
      color-mix(in srgb, var(--danger) 60%, var(--bg)) 0 2px,
      var(--danger-bg) 2px 6px
    );
    pointer-events: none;
  }
  .limit {
    position: absolute;
    inset-block: -3px;
    width: 2px;
    margin-left: -1px;
    border-radius: 1px;
    background: var(--text);
  }
</style>
