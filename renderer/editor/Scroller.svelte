<script lang="ts">
  import type { Snippet } from 'svelte'

  const { label, children }: { label: string; children: Snippet } = $props()
</script>

<!-- A region that scrolls has to be reachable from the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="scroller" aria-label={label} tabindex="0">{@render children()}</section>
