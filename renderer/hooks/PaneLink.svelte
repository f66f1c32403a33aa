<script lang="ts">
  import type { Snippet } from 'svelte'
  import { getWorkspace } from '../state/workspace.ts'

  /** Selects the hook or the context with this key. */
  const { key, children }: { key: string; children: Snippet } = $props()
  const { navigation } = getWorkspace()
</script>

<button type="button" class="link truncate" onclick={() => navigation.open('hooks', key)}>
  {@render children()}
</button>

<style>
  button {
    display: block;
    max-width: 100%;
    min-height: 24px;
  }
</style>
