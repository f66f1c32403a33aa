<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right'
  import MessagesSquare from '@lucide/svelte/icons/messages-square'
  import type { Conversation, ErrorReport, ProxyReport, Traffic } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import { formatCount, formatNumber, formatShare } from '../shared/format.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { listKeys } from '../shared/list-keys.ts'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { inFamilies, nameOf, totalsOf } from './conversations.ts'

  interface Props {
    report: ProxyReport
    traffic: Traffic | null
    error: ErrorReport | null
    /** Without one, Options is selected. */
    selected: Conversation | undefined
  }

  const { report, traffic, error, selected }: Props = $props()
  const { navigation } = getWorkspace()
  const listed = $derived(inFamilies(traffic?.conversations ?? []))
  const total = $derived(traffic?.conversationCount ?? 0)
</script>

{#snippet item(key: string, title: string, suffix: string, detail: string)}
  {const isSelected = $derived(key === (selected?.key ?? ''))}
  <RowButton {isSelected} onclick={() => navigation.open('proxy', key)}>
    <span class="title truncate">{title} <code class="muted">{suffix}</code></span>
    <span class="detail muted truncate">{detail}</span>
  </RowButton>
{/snippet}

<div class="scroller" {@attach listKeys}>
  <ul>
    <ListRow isSelected={!selected}>
      {@render item('', 'Options', '', 'Routing, start at login and the skills catalog')}
    </ListRow>
  </ul>
  <GroupHeading
    title="Conversations"
    aside={total > listed.length ? `the latest ${listed.length} of ${formatNumber(total)}` : ''}
  />
  {#if listed.length > 0}
    <ul aria-label="Conversations">
      {#each listed as { conversation, isNested } (conversation.key)}
        {const { key, threadId, window, requests, usage } = $derived(conversation)}
        {const { input, cached } = $derived(totalsOf(usage))}
        {const detail = $derived(
          [
            formatCount(requests, 'request'),
            input > 0 && `${formatShare(cached, input)} cached`,
            window > 0 && `window ${window + 1}`,
          ].filter(Boolean),
        )}
        <ListRow isSelected={conversation === selected}>
          {#if isNested}<CornerDownRight class="muted" />{/if}
          {@render item(key, nameOf(conversation), threadId.slice(-6), detail.join(' · '))}
          {#if usage.some(({ cacheDrop }) => cacheDrop)}<Badge tone="warning">
              cache drop
            </Badge>{/if}
        </ListRow>
      {/each}
    </ul>
  {:else}
    <EmptyState
      icon={MessagesSquare}
      title={error ? 'The conversations could not be read' : 'No conversations yet'}
    >
      {#if error}
        <p role="alert">{error.message}</p>
      {:else if report.state.kind === 'off'}
        Start the proxy, then send Codex through it.
      {:else if report.isConnected}
        Start a new Codex session, and it appears here with its first request.
      {:else}
        Connect Codex, or start it once with the command in Options.
      {/if}
    </EmptyState>
  {/if}
</div>

<style>
  .scroller {
    display: flex;
    flex-direction: column;
  }
  .scroller > :global(*) {
    flex-shrink: 0;
  }
  .title {
    font-weight: 500;
  }
  .detail,
  code {
    font-size: var(--size-note);
    font-weight: 400;
  }
</style>
