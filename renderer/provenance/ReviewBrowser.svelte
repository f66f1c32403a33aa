<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Review } from '../../main/api/types.ts'
  import ClassBadge from '../shared/ClassBadge.svelte'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import RowText from '../shared/RowText.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import VirtualList from '../shared/VirtualList.svelte'
  import PassagePane from './PassagePane.svelte'
  import { listRows, placeOf } from './rows.ts'
  import { RULES } from './vocabulary.ts'

  interface Props {
    review: Review
    onapprove: (id: string, isApproved: boolean) => void
    /** Shown when there is nothing to list. */
    children: Snippet
  }

  const { review, onapprove, children }: Props = $props()
  const rows = $derived(listRows(review))
  let selectedKey = $state<string>()
  const selected = $derived(rows.find(({ key }) => key === selectedKey) ?? rows[0])

  function decide(id: string, isApproved: boolean) {
    // The selection goes with it to its new group, so that the decision can be taken back.
    selectedKey = id
    onapprove(id, isApproved)
  }
</script>

{#if selected}
  <SplitView share={38}>
    {#snippet list()}
      <VirtualList
        label="Review"
        items={rows}
        rowHeight={48}
        keyOf={({ key }) => key}
        groupOf={({ group }) => group}
        selectedKey={selected.key}
        onselect={({ key }) => (selectedKey = key)}
      >
        {#snippet row(item)}
          {#if 'passage' in item}
            {const { passage } = $derived(item)}
            <RowText
              title={'rule' in passage
                ? RULES[passage.rule]
                : (passage.source?.name ?? passage.reason)}
            >
              <span class="truncate">{placeOf(passage)} · {passage.added.text.slice(0, 120)}</span>
            </RowText>
            <ClassBadge value={passage.class} />
          {:else}
            <RowText title={item.title}><span class="truncate">{item.text}</span></RowText>
          {/if}
          <span class="visually-hidden">{item.group.title}</span>
        {/snippet}
      </VirtualList>
    {/snippet}
    {#snippet pane()}
      {#if 'passage' in selected}
        <PassagePane passage={selected.passage} sessionId={review.sessionId} onapprove={decide} />
      {:else}
        <Pane label="Selected note">
          {#snippet title()}<span class="truncate">{selected.title}</span>{/snippet}
          <PaneSummary>{selected.text}</PaneSummary>
        </Pane>
      {/if}
    {/snippet}
  </SplitView>
{:else}
  {@render children()}
{/if}
