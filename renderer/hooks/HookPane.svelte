<script lang="ts">
  import type { Hook, HookContexts } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Facts from '../shared/Facts.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { formatCount, formatMoment } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import { contextKey, couldHaveSent } from './context.ts'
  import PaneLink from './PaneLink.svelte'
  import TrustBadge from './TrustBadge.svelte'

  const CONTEXTS_SHOWN = 5

  const { hook, seen }: { hook: Hook; seen: HookContexts | null } = $props()
  const fitting = $derived(seen?.contexts.filter((context) => couldHaveSent(hook, context)) ?? [])
</script>

<Pane label="Selected hook">
  {#snippet title()}<span class="truncate">{hook.event}</span>{/snippet}
  {#snippet actions()}<TrustBadge {hook} />{/snippet}
  <PaneSummary>
    {#if hook.skipped}
      <Banner tone="warning" title={hook.skipped.label}>
        <p>{hook.skipped.cause}</p>
        <p>{hook.skipped.remedy}</p>
      </Banner>
    {/if}
    <pre class="quoted">{hook.action}</pre>
    <Facts>
      <dt>Source</dt>
      <dd><FilePath path={hook.path} />{hook.plugin ? ` (${hook.plugin})` : ''}</dd>
      <dt>Matcher</dt>
      <dd>
        {#if hook.matcher}<code>{hook.matcher}</code>{:else}None: every time{/if}
      </dd>
      <dt>Timeout</dt>
      <dd>
        {formatCount(hook.timeoutSeconds, 'second')}{hook.isAsync ? ', in the background' : ''}
      </dd>
      <dt>Context limit</dt>
      <dd>
        {#if hook.contextLimitTokens === null}
          None
        {:else}
          {formatCount(hook.contextLimitTokens, 'token')}{hook.isContextLimitSet
            ? ''
            : ' (the default)'}.
          <span class="muted">
            Codex counts four bytes a token, and keeps the start and the end of anything longer.
          </span>
        {/if}
      </dd>
      <dt>Trust</dt>
      <dd>
        <code>{hook.trust}</code>
        {#if !hook.plugin}<span class="muted">
            · Trust covers this entry, not the script that it runs.
          </span>{/if}
      </dd>
      {#if seen && !hook.skipped}
        <dt>Context seen</dt>
        <dd>
          {#each fitting.slice(0, CONTEXTS_SHOWN) as context (contextKey(context))}
            <PaneLink key={contextKey(context)}>
              {formatCount(context.tokens, 'token')}{context.cutFromTokens === null ? '' : ', cut'}
              · {formatMoment(context.at)}
            </PaneLink>
          {/each}
          <span class="muted">
            {#if fitting.length > 0}
              It stands where this hook’s would. A session does not name the hook.
            {:else if seen.sessions > 0}
              None that can be tied to this event in {formatCount(seen.sessions, 'recent session')}.
            {:else}
              There is no recent session to look in.
            {/if}
          </span>
        </dd>
      {/if}
    </Facts>
  </PaneSummary>
</Pane>
