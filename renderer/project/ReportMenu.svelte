<script lang="ts">
  import type { Target } from '../../main/api/types.ts'
  import { download } from '../shared/download.ts'
  import FormatMenu from '../shared/FormatMenu.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const FORMATS = [
    { label: 'Markdown', extension: '.md', format: 'markdown' },
    { label: 'Plain text', extension: '.txt', format: 'text' },
    { label: 'JSON', extension: '.json', format: 'json' },
    { label: 'SARIF', extension: '.sarif', format: 'sarif' },
  ] as const

  const { target }: { target: Target } = $props()
  const { api, toasts } = getWorkspace()

  async function save({ format }: (typeof FORMATS)[number]) {
    const reply = await api.call('audit.report', { target, format, tokens: true })
    if (reply.ok) await download(reply.value.fileName, reply.value.text)
    else toasts.fail('Could not export the audit', reply.error)
  }
</script>

<FormatMenu label="Export the audit" formats={FORMATS} onsave={save} />
