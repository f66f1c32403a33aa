<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import FileText from '@lucide/svelte/icons/file-text'
  import type { Totals } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { download } from '../shared/download.ts'
  import MenuItem from '../shared/MenuItem.svelte'
  import Popover from '../shared/Popover.svelte'
  import { asJson, asMarkdown, asText } from './export.ts'
  import type { SentRow } from './rows.ts'

  const FORMATS = [
    { label: 'Markdown', extension: '.md', render: asMarkdown },
    { label: 'Plain text', extension: '.txt', render: asText },
    { label: 'JSON', extension: '.json', render: asJson },
  ]

  const { rows, totals }: { rows: readonly SentRow[]; totals: Totals } = $props()

  function save({ extension, render }: (typeof FORMATS)[number]) {
    download(`codex-prompt${extension}`, render(rows, totals))
  }
</script>

<Popover label="Export the whole prompt" align="end">
  {#snippet trigger(opens)}<Button {...opens} icon={Download} label="Export" />{/snippet}
  {#snippet children(close)}
    {#each FORMATS as format (format)}
      <MenuItem
        icon={FileText}
        label={format.label}
        hint={format.extension}
        onclick={() => {
          close()
          save(format)
        }}
      />
    {/each}
  {/snippet}
</Popover>
