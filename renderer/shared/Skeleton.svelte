<script lang="ts">
  const { label }: { label: string } = $props()
  const WIDTHS = [62, 48, 70, 40, 56, 44]
</script>

<div role="status" aria-busy="true" aria-label={label}>
  <p class="muted">{label}…</p>
  {#each WIDTHS as width (width)}<span style:width="{width}%"></span>{/each}
</div>

<style>
  div {
    display: grid;
    gap: 28px;
    padding: var(--gutter);
    /* Most answers arrive before this shows, so that nothing flashes. */
    animation: appear 200ms 150ms backwards;
  }
  span {
    height: 12px;
    border-radius: 4px;
    background: var(--bg-active);
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
