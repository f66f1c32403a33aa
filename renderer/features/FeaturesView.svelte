<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'
  import FeatureBrowser from './FeatureBrowser.svelte'

  const { stack } = getWorkspace()
</script>

<!-- Figures measured for one target are never shown under another. -->
{#key stack.target}<FeatureBrowser target={stack.target} />{/key}
