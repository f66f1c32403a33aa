<script lang="ts">
  import type { Totals } from '../../main/api/types.ts'
  import { download } from '../shared/download.ts'
  import FormatMenu from '../shared/FormatMenu.svelte'
  import { asJson, asMarkdown, asText } from './export.ts'
  import type { SentRow } from './rows.ts'

  const FORMATS = [
    { label: 'Markdown', extension: '.md', render: asMarkdown },
    { label: 'Plain text', extension: '.txt', render: asText },
    { label: 'JSON', extension: '.json', render: asJson },
  ]

  const { rows, totals }: { rows: readonly SentRow[]; totals: Totals } = $props()

  function save({ extension, render }: (typeof FORMATS)[number]) {
    void download(`codex-prompt${extension}`, render(rows, totals))
  }
</script>

<FormatMenu label="Export the whole prompt" formats={FORMATS} onsave={save} />
