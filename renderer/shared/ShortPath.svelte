<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'

  const { path }: { path?: string | null } = $props()
  const workspace = getWorkspace()
</script>

<code title={path}>{workspace.shortPath(path ?? '')}</code>
