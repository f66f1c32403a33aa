<script lang="ts">
  import DiffView from '../shared/DiffView.svelte'
  import { formatCount } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Disclosure from './Disclosure.svelte'
  import ExactText from './ExactText.svelte'
  import ImportDialog from './ImportDialog.svelte'

  const { onclose }: { onclose: () => void } = $props()
  const { api, instructions } = getWorkspace()
</script>

<ImportDialog
  heading="Import your instructions as a layer"
  ask={(title) => api.call('layer.previewImport', { title })}
  confirm={(input) => instructions.write('layer.import', input)}
  {onclose}
>
  {#snippet children({ body, bodyBytes, layerCount, diff })}
    <p>
      This is what <code>developer_instructions</code> holds now, {formatCount(bodyBytes, 'byte')}.
      {#if layerCount > 1}It is too long for one layer, so it becomes {layerCount}.{/if}
      Nothing is written until you confirm.
    </p>
    <ExactText label="Existing instructions" text={body} />
    <Disclosure label="What changes on disk"><DiffView {diff} /></Disclosure>
  {/snippet}
</ImportDialog>
