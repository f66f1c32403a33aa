<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw'
  import type { SessionList } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import CacheBars from '../shared/CacheBars.svelte'
  import { formatCount, formatShare } from '../shared/format.ts'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { lastDays } from './days.ts'
  import IndexProgress from '../shared/IndexProgress.svelte'

  interface Props {
    list: SessionList
    isIndexing: boolean
    onrebuild: () => void
  }

  const DAYS = 30

  const { list, isIndexing, onrebuild }: Props = $props()
  const { totals, problems } = $derived(list)
  const bars = $derived(lastDays(list.days, DAYS))
  const span = $derived(`${bars[0]?.name} to ${bars.at(-1)?.name}`)
</script>

<ViewHeader>
  {#snippet headline()}
    {#if totals.unrecordedSessions > 0}At least{/if}
    {formatCount(totals.inputTokens, 'input token')}
    <span>
      in {formatCount(totals.sessions, 'session')},
      {formatShare(totals.cachedTokens, totals.inputTokens)} cached
    </span>
  {/snippet}
  {#snippet detail()}
    {formatCount(totals.outputTokens, 'output token')} · seen in Codex’s session files
    {#if totals.unrecordedSessions > 0}
      · no use recorded in {formatCount(totals.unrecordedSessions, 'session')}
    {/if}
    {#if totals.damagedLines > 0}· {formatCount(totals.damagedLines, 'damaged line')} skipped{/if}
  {/snippet}
  {#snippet actions()}
    {#if isIndexing}<IndexProgress />{/if}
    <Button icon={RefreshCw} label="Rebuild the index" onclick={onrebuild} />
  {/snippet}
  {#if bars.length > 0}
    <div class="days">
      <CacheBars {bars} label="Input and cached tokens by day, {span}">
        {#snippet caption()}<small class="muted">By day, {span}</small>{/snippet}
      </CacheBars>
    </div>
  {/if}
  {#if problems.length > 0}
    <Banner tone="warning">
      <details>
        <summary>
          <strong>{formatCount(problems.length, 'file')} could not be read whole</strong>
        </summary>
        <!-- A region that scrolls has to be reachable from the keyboard. -->
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <ul tabindex="0">
          {#each problems as { path, message } (path)}<li><code>{path}</code>: {message}</li>{/each}
        </ul>
      </details>
    </Banner>
  {/if}
</ViewHeader>

<style>
  small {
    font-size: var(--size-small);
  }
  .days {
    --plot-height: clamp(28px, 16vh - 70px, 72px);
    --plot-gap: 10px;
    --bar-width: 100%;
  }
  ul {
    max-height: 14vh;
    overflow: auto;
  }
</style>
