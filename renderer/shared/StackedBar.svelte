<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements'

  /** Each child is a part, whose `flex-grow` is its amount and whose colour is `--family`. */
  const { children, ...rest }: HTMLAttributes<HTMLDivElement> = $props()
</script>

<div {...rest}>{@render children?.()}</div>

<style>
  div {
    display: flex;
    gap: 2px;
    height: var(--stack-height, calc(var(--gutter) + 2px));
    forced-color-adjust: none;
  }
  div > :global(*) {
    flex-basis: 0;
    min-width: 3px;
    border-radius: 2px;
    background: var(--family);
    transition:
      flex-grow var(--quick),
      filter var(--quick),
      opacity var(--quick);
  }
  div > :global(:first-child) {
    border-start-start-radius: var(--radius);
    border-end-start-radius: var(--radius);
  }
  div > :global(:last-child) {
    border-start-end-radius: var(--radius);
    border-end-end-radius: var(--radius);
  }
</style>
