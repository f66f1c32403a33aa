<script lang="ts">
  import type { Approved, Excerpt, Passage, ProvenanceFinding } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import ClassBadge from '../shared/ClassBadge.svelte'
  import Facts from '../shared/Facts.svelte'
  import { formatMoment } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import { SOURCE_CLASSES } from '../shared/source-classes.ts'
  import TextPane from '../shared/TextPane.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { placeOf } from './rows.ts'
  import { RULES } from './vocabulary.ts'

  interface Props {
    passage: Passage | ProvenanceFinding | Approved
    sessionId: string | null
    onapprove: (id: string, isApproved: boolean) => void
  }

  const { passage, sessionId, onapprove }: Props = $props()
  const { navigation } = getWorkspace()
  const { source, path, turn } = $derived(passage)
  const finding = $derived('id' in passage ? passage : null)
  const approval = $derived('approvedAt' in passage ? passage : null)
</script>

{#snippet marked({ text, marks }: Excerpt)}
  <TextPane {text} hits={marks.map(({ from, to }) => ({ start: from, end: to }))} />
{/snippet}

<Pane label="Selected passage">
  {#snippet title()}
    <span class="truncate">{finding ? RULES[finding.rule] : 'Traced, and fine'}</span>
    <ClassBadge value={passage.class} named />
  {/snippet}
  {#snippet actions()}
    {#if finding}
      <!-- The second click of a double click would take the decision back. -->
      <Button
        variant={approval ? 'default' : 'primary'}
        onclick={({ detail }) => detail > 1 || onapprove(finding.id, !approval)}
      >
        {approval ? 'Withdraw' : 'Approve'}
      </Button>
    {/if}
  {/snippet}
  <PaneSummary><p>{passage.reason}</p></PaneSummary>
  <div class="sides">
    <figure>
      <figcaption>
        <strong>Added</strong> <span class="truncate" title={path}>{placeOf(passage)}</span>
      </figcaption>
      {@render marked(passage.added)}
    </figure>
    <figure>
      <figcaption>
        <strong>Source</strong>
        {#if source}<span class="truncate" title={source.name}>{source.name}</span><ClassBadge
            value={source.class}
          />{/if}
      </figcaption>
      {#if source}{@render marked(source.excerpt)}{:else}<p class="none muted">
          No source found
        </p>{/if}
    </figure>
  </div>
  <PaneSummary>
    <Facts>
      {#if finding}
        <dt>Rule</dt>
        <dd>{SOURCE_CLASSES[passage.class].rule}</dd>
        {#if approval}
          <dt>Approved</dt>
          <dd>
            {formatMoment(approval.approvedAt)}, when it was <ClassBadge
              value={approval.formerClass}
              named
            />
          </dd>
        {/if}
        <dt>Approval</dt>
        <dd>
          Bound to <code>{path}</code> with the content
          <code title={finding.contentHash}>{finding.contentHash.slice(0, 12)}</code>{turn === null
            ? ''
            : `, as written in turn ${turn}`}. Any change to the file voids it.
        </dd>
      {:else}
        <dt>Decision</dt>
        <dd>None is needed.</dd>
      {/if}
      {#if sessionId}
        <dt>Session</dt>
        <dd>
          <Button onclick={() => navigation.open('sessions', sessionId)}>Open in Sessions</Button>
        </dd>
      {/if}
    </Facts>
  </PaneSummary>
</Pane>

<style>
  .sides {
    display: grid;
    flex: none;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    border-bottom: var(--hairline);
  }
  figure + figure {
    border-left: var(--hairline);
  }
  figcaption {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 30px;
    padding: 0 12px 0 var(--gutter);
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  .none {
    padding: 14px var(--gutter);
  }
</style>
