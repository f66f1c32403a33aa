<script lang="ts">
  import CircleDashed from '@lucide/svelte/icons/circle-dashed'
  import BaseFacts from '../instructions/BaseFacts.svelte'
  import Badge from '../shared/Badge.svelte'
  import CopyButton from '../shared/CopyButton.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import TextPane from '../shared/TextPane.svelte'
  import ToggleFacts from '../shared/ToggleFacts.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ClassRule from './ClassRule.svelte'
  import type { Reader } from './reader.svelte.ts'
  import { isBase, type Entry } from './rows.ts'
  import SizeLine from './SizeLine.svelte'
  import ToolIndex from './ToolIndex.svelte'
  import { KINDS } from './vocabulary.ts'

  const { entry, reader }: { entry: Entry; reader: Reader } = $props()
  const { stack, toggles } = getWorkspace()
  const { name, description, id, key, family, control, content } = $derived(entry.row)
  const seen = $derived(reader.seenOf(entry.row))
  const text = $derived(content.state === 'sent' ? content.text : seen?.text)
  const hits = $derived(reader.hitsOf(entry.key))
  const canIndex = $derived(entry.children.length > 0 && hits.length === 0)
  const problem = $derived(stack.value?.problem?.message)
  let form = $state<'index' | 'exact'>('index')
</script>

<Pane label="Selected layer">
  {#snippet title()}
    <FamilyDot {family} isHollow={content.state === 'absent'} />
    <span class="truncate">{name}</span>
  {/snippet}
  {#snippet actions()}
    {#if canIndex}
      <Segmented
        label="Show as"
        options={{ index: 'Tools', exact: 'Exact JSON' }}
        value={form}
        onchange={(chosen) => (form = chosen)}
      />
    {/if}
    <Badge tone={seen || content.source === 'measured' ? 'neutral' : 'warning'}>
      {seen ? 'seen' : content.source}
    </Badge>
    {#if text !== undefined}<CopyButton label="Copy the text" {text} />{/if}
  {/snippet}

  <PaneSummary>
    <p>{description}</p>
    {#if content.state === 'sent'}<SizeLine
        size={content}
        facts={[`${content.role} role`, id]}
      />{/if}
    <ClassRule value={entry.row.class} />
    {#if isBase(entry.row)}
      <BaseFacts />
    {:else if control.kind === 'switch'}
      <ToggleFacts toggle={control.toggle} onreset={() => toggles.set(control.toggle, 'default')} />
    {:else}
      <p class="kind muted">
        {KINDS[control.kind].help}
        {#if key}Its key is <code>{key}</code>.{/if}
      </p>
    {/if}
  </PaneSummary>

  {#if seen}
    {#await import('../seen/SeenLayerText.svelte') then { default: SeenLayerText }}
      <SeenLayerText {seen} isTools={id === 'account.tools'} />
    {/await}
  {:else if content.state === 'absent'}
    <EmptyState icon={CircleDashed} title={content.label}>
      <p class="verbatim">
        {content.explanation === problem ? 'The message above says why.' : content.explanation}
      </p>
      {#if content.path}<FilePath path={content.path} />{/if}
    </EmptyState>
  {:else if canIndex && form === 'index'}
    <ToolIndex parent={entry} {reader} />
  {:else}
    <TextPane text={content.text} {hits} current={reader.currentHit} />
  {/if}
</Pane>

<style>
  .kind {
    font-size: var(--size-note);
  }
</style>
