<script lang="ts">
  import { onMount, type Snippet } from 'svelte'

  /** Draws its content in a task of its own, where drawing all at once would hold the page. */
  const { children }: { children: Snippet } = $props()
  let isDue = $state(false)

  onMount(() => {
    const timer = setTimeout(() => (isDue = true))
    return () => clearTimeout(timer)
  })
</script>

{#if isDue}{@render children()}{/if}
