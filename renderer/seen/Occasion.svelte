<script lang="ts">
  import { formatMoment } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'

  interface Props {
    sessionId: string
    at: number
    client?: string | null
  }

  const { sessionId, at, client }: Props = $props()
  const { navigation } = getWorkspace()
</script>

{formatMoment(at)}{client ? ` in ${client}` : ''} ·
<button type="button" class="link" onclick={() => navigation.open('sessions', sessionId)}>
  Open the session
</button>

<style>
  button {
    min-height: 24px;
  }
</style>
