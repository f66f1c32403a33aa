<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload'
  import type { SetupImport } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { textOfPicked } from '../shared/picked-text.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import ImportPreview from './ImportPreview.svelte'
  import NameDialog from './NameDialog.svelte'

  /** So that the wrong file is refused before it is read. */
  const MAX_FILE_BYTES = 1024 * 1024

  const { api, stack, toasts } = getWorkspace()
  let picker: HTMLInputElement
  let picked = $state.raw<{ readonly text: string; readonly preview: SetupImport } | null>(null)

  async function read(file: File) {
    if (file.size > MAX_FILE_BYTES)
      throw new Error(`${file.name} is over 1 MiB. Choose a file that was exported as a setup.`)
    const text = await textOfPicked(file)
    const reply = await api.call('setup.previewImport', { target: stack.target, text })
    if (!reply.ok) throw new Error(reply.error.message)
    picked = { text, preview: reply.value }
  }

  function pick() {
    const [file] = picker.files ?? []
    // Or the same file could not be chosen twice.
    picker.value = ''
    if (file) read(file).catch((error: Error) => toasts.fail('Nothing was imported', error))
  }
</script>

<Button icon={Upload} onclick={() => picker.click()}>Import…</Button>
<input bind:this={picker} type="file" hidden onchange={pick} />

{#if picked}
  {const { text, preview } = $derived(picked)}
  <NameDialog
    title="Import a setup"
    action="Import"
    suggested={preview.name}
    isWide
    send={(name) => api.call('setup.import', { text, name })}
    onclose={() => (picked = null)}
  >
    <ImportPreview {preview} />
  </NameDialog>
{/if}
