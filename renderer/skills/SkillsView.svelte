<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'
  import SkillBrowser from './SkillBrowser.svelte'

  const { stack } = getWorkspace()
</script>

<!-- Skills found for one target are never shown under another. -->
{#key stack.target}<SkillBrowser target={stack.target} />{/key}
