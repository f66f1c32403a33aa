<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'
  import HookBrowser from './HookBrowser.svelte'

  const { stack } = getWorkspace()
</script>

{#key stack.target}<HookBrowser target={stack.target} />{/key}
