<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'
  import ChangePreview from './ChangePreview.svelte'

  const { onclose }: { onclose: () => void } = $props()
  const { api, stack } = getWorkspace()
</script>

<ChangePreview
  title="Move the profiles into files of their own"
  action="Move"
  send={(dryRun) => api.call('installation.migrateProfiles', { target: stack.target, dryRun })}
  reload={() => stack.refresh()}
  {onclose}
>
  <p>
    Codex no longer has a default profile. One applies only with <code>codex -p NAME</code>, and so
    do its sandbox and approval settings.
  </p>
</ChangePreview>
