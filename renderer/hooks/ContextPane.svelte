<script lang="ts">
  import type { Hook, HookContext } from '../../main/api/types.ts'
  import Occasion from '../seen/Occasion.svelte'
  import Badge from '../shared/Badge.svelte'
  import Banner from '../shared/Banner.svelte'
  import CopyButton from '../shared/CopyButton.svelte'
  import Facts from '../shared/Facts.svelte'
  import { formatCount } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import TextPane from '../shared/TextPane.svelte'
  import { couldHaveSent, eventsOf } from './context.ts'
  import PaneLink from './PaneLink.svelte'

  const { context, hooks }: { context: HookContext; hooks: readonly Hook[] } = $props()
  const { sessionId, at, client, text, tokens, bytes, times, cutFromTokens } = $derived(context)
  const senders = $derived(hooks.filter((hook) => couldHaveSent(hook, context)))
</script>

<Pane label="Delivered context">
  {#snippet title()}<span class="truncate">{eventsOf(context)}</span>{/snippet}
  {#snippet actions()}
    <Badge>seen</Badge>
    <CopyButton label="Copy the text" {text} />
  {/snippet}
  <PaneSummary>
    {#if cutFromTokens !== null}
      <Banner tone="warning" title="Codex cut it">
        <p>
          By Codex’s count the hook printed {formatCount(cutFromTokens, 'token')}. Shorten that, or
          raise the hook’s <code>additionalContextLimit</code>.
        </p>
      </Banner>
    {/if}
    <Facts>
      <dt>Last seen</dt>
      <dd><Occasion {sessionId} {at} {client} /></dd>
      <dt>Size</dt>
      <dd>
        {formatCount(tokens, 'token')} · {formatCount(bytes, 'byte')} · delivered
        {times === 1 ? 'once' : formatCount(times, 'time')}
      </dd>
      <dt>Could be from</dt>
      <dd>
        {#each senders as { key, action } (key)}
          <PaneLink {key}><code>{action}</code></PaneLink>
        {:else}
          <p>No hook that runs here today.</p>
        {/each}
        <span class="muted">
          A session names neither hook nor event. This follows from where the text stands in it.
        </span>
      </dd>
    </Facts>
  </PaneSummary>
  <TextPane {text} />
</Pane>
