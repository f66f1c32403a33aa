<script lang="ts">
  import type { Look } from './vocabulary.ts'

  /** A status as an icon, so that its colour is never the only sign of it. */
  const { look }: { look: Look } = $props()
</script>

<span role="img" aria-label={look.name} title={look.name} style:color={look.color}>
  <look.icon />
</span>

<style>
  span {
    display: flex;
    flex: none;
  }
</style>
