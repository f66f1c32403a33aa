<script lang="ts">
  const { title, aside }: { title: string; aside?: string } = $props()
</script>

<div>
  <h2>{title}</h2>
  {#if aside}<span class="muted truncate">{aside}</span>{/if}
</div>

<style>
  div {
    position: sticky;
    top: 0;
    z-index: 2;
    display: flex;
    align-items: center;
    gap: 8px;
    height: 28px;
    padding: 0 var(--gutter);
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
    font-size: var(--size-note);
  }
  h2 {
    color: var(--text-soft);
    white-space: nowrap;
  }
</style>
