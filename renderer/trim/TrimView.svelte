<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'
  import { Ticks } from './ticks.svelte.ts'
  import TrimBrowser from './TrimBrowser.svelte'

  const { stack } = getWorkspace()
  const ticks = new Ticks()
</script>

<!-- Figures measured for one target are never shown under another. The ticks stay. -->
{#key stack.target}<TrimBrowser {ticks} />{/key}
