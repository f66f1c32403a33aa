<script lang="ts">
  import type { CatalogRules, Conversation } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Facts from '../shared/Facts.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { formatTime, nameOf } from './conversations.ts'
  import PinnedCatalog from './PinnedCatalog.svelte'
  import UsageChart from './UsageChart.svelte'

  const { conversation, rules }: { conversation: Conversation; rules: CatalogRules } = $props()
  const { threadId, parentThreadId, window, model, folder, usage } = $derived(conversation)
</script>

<Pane label="Selected conversation">
  {#snippet title()}<span class="truncate">{nameOf(conversation)}</span>{/snippet}
  {#snippet actions()}<Badge title="As the server reported it in a real session">
      seen
    </Badge>{/snippet}
  <PaneSummary>
    {#if usage.length > 0}
      <UsageChart {usage} />
    {:else}
      <p>No answer with token counts has come yet.</p>
    {/if}
  </PaneSummary>
  <PaneSummary><PinnedCatalog {conversation} {rules} /></PaneSummary>
  <PaneSummary>
    <Facts>
      <dt>Requests</dt>
      <dd>
        {formatNumber(conversation.requests)} over
        {conversation.transport === 'http' ? 'HTTP' : 'WebSocket'}, the last at
        {formatTime(conversation.lastAt)}
      </dd>
      <dt>The pin acted</dt>
      <dd>{formatCount(conversation.pinActed, 'time')}</dd>
      {#if conversation.droppedCatalogs > 0}
        <dt>Dropped</dt>
        <dd>
          {formatCount(conversation.droppedCatalogs, 'catalog')}, about
          {formatCount(conversation.savedTokens, 'token')}
        </dd>
      {/if}
      <dt>Thread</dt>
      <dd><code>{threadId}</code></dd>
      <dt>Window</dt>
      <dd>{window + 1}{window > 0 ? `, after ${formatCount(window, 'compaction')}` : ''}</dd>
      {#if parentThreadId}
        <dt>Started by</dt>
        <dd><code>{parentThreadId}</code></dd>
      {/if}
      {#if model}
        <dt>Model</dt>
        <dd>{model}</dd>
      {/if}
      {#if folder}
        <dt>Folder</dt>
        <dd><ShortPath path={folder} /></dd>
      {/if}
    </Facts>
  </PaneSummary>
</Pane>
