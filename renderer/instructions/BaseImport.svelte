<script lang="ts">
  import FilePath from '../shared/FilePath.svelte'
  import { formatCount } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import ExactText from './ExactText.svelte'
  import ImportDialog from './ImportDialog.svelte'

  const { onimport, onclose }: { onimport: (id: string) => void; onclose: () => void } = $props()
  const { api, instructions } = getWorkspace()

  async function confirm(input: { title: string; hash: string }) {
    const reply = await instructions.write('base.import', input)
    if (reply.ok) onimport(reply.value.id)
    return reply
  }
</script>

<ImportDialog
  heading="Import the file as a variant"
  ask={(title) => api.call('base.previewImport', { title })}
  {confirm}
  {onclose}
>
  {#snippet children({ sourcePath, serialized, bodyBytes, serializedBytes })}
    <p>This exact text becomes a variant and is put in use. The original file stays as it is:</p>
    <FilePath path={sourcePath} />
    <ExactText label="Text to install" text={serialized} />
    <p class="figure">
      Body: {formatCount(bodyBytes, 'byte')}. Whole file, with its heading:
      {formatCount(serializedBytes, 'byte')}.
    </p>
  {/snippet}
</ImportDialog>
