<script lang="ts">
  import type { SessionSummary } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { baseName, formatCount, formatNumber, formatShare, formatTime } from '../shared/format.ts'
  import RowText from '../shared/RowText.svelte'

  interface Props {
    session: SessionSummary
    /** Absent until it is read. */
    title: string | undefined
    showsProject: boolean
  }

  const { session, title, showsProject }: Props = $props()
  const { project, parent, inputTokens, damagedLines } = $derived(session)
  const facts = $derived([
    formatTime(session.startedAt),
    showsProject && project && baseName(project),
    formatCount(session.turns, 'turn'),
  ])
</script>

<RowText title={title === '' ? 'No message' : (title ?? '…')}>
  {#if parent}<Badge>{parent.relation}</Badge>{/if}
  {#if session.isArchived}<Badge>archived</Badge>{/if}
  {#if damagedLines > 0}
    <Badge tone="warning" title="{formatCount(damagedLines, 'line')} skipped">damaged</Badge>
  {/if}
  <span class="truncate">{facts.filter(Boolean).join(' · ')}</span>
</RowText>
<span class="tokens figure">
  {#if inputTokens > 0}
    {formatNumber(inputTokens)} tok
    <small class="muted">{formatShare(session.cachedTokens, inputTokens)} cached</small>
  {:else}
    <small class="muted">no use recorded</small>
  {/if}
</span>

<style>
  .tokens {
    display: grid;
    justify-items: end;
    font-size: var(--size-note);
  }
  small {
    font-size: var(--size-small);
  }
</style>
