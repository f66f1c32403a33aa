<script lang="ts">
  import type { SessionDetail } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import Facts from '../shared/Facts.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { formatCount, formatMoment, formatNumber } from '../shared/format.ts'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { detail }: { detail: SessionDetail } = $props()
  const { navigation } = getWorkspace()
  const { summary, windowTokens } = $derived(detail)
  const { parent, damagedLines } = $derived(summary)
  const facts = $derived({
    Started: formatMoment(summary.startedAt),
    'Last active': formatMoment(summary.updatedAt),
    Model: summary.model,
    Window: windowTokens && formatCount(windowTokens, 'token'),
    Client: summary.client,
    Codex: summary.codexVersion,
    Input:
      summary.requests === 0
        ? 'Not recorded'
        : `${formatCount(summary.inputTokens, 'token')} in ${formatCount(summary.requests, 'request')}, ${formatNumber(summary.cachedTokens)} cached`,
    Output: summary.requests === 0 ? 'Not recorded' : formatCount(summary.outputTokens, 'token'),
    Patches: formatNumber(summary.patches),
    Damaged: damagedLines && `${formatCount(damagedLines, 'line')}, skipped`,
  })
</script>

<PaneSummary>
  <Facts>
    {#each Object.entries(facts).filter(([, value]) => value) as [name, value] (name)}
      <dt>{name}</dt>
      <dd>{value}</dd>
    {/each}
    {#if parent}
      <dt>{parent.relation === 'fork' ? 'Forked from' : 'Started by'}</dt>
      <dd>
        <Button onclick={() => navigation.open('sessions', parent.id)}>Open that session</Button>
      </dd>
    {/if}
    {#if summary.project}
      <dt>Folder</dt>
      <dd><ShortPath path={summary.project} /></dd>
    {/if}
    <dt>Id</dt>
    <dd><code>{summary.id}</code></dd>
    <dt>File</dt>
    <dd><FilePath path={summary.path} /></dd>
  </Facts>
</PaneSummary>
