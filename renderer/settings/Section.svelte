<script lang="ts">
  import type { Snippet } from 'svelte'

  const { title, about, children }: { title: string; about: string; children: Snippet } = $props()
</script>

<section aria-label={title}>
  <div>
    <h2>{title}</h2>
    <p class="muted">{about}</p>
  </div>
  <div class="content">{@render children()}</div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: 200px minmax(0, 640px);
    gap: 40px;
    padding: var(--gutter);
    border-bottom: var(--hairline);
  }
  p {
    margin-top: 2px;
    font-size: var(--size-note);
  }
  .content {
    display: grid;
    align-content: start;
    gap: 14px;
  }
</style>
