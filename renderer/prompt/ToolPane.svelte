<script lang="ts">
  import type { Tool } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import CopyButton from '../shared/CopyButton.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import TextPane from '../shared/TextPane.svelte'
  import type { Reader } from './reader.svelte.ts'
  import { toolName, type Entry } from './rows.ts'
  import SizeLine from './SizeLine.svelte'
  import { readDefinition } from './tool-definition.ts'

  const { entry, tool, reader }: { entry: Entry; tool: Tool; reader: Reader } = $props()
  const hits = $derived(reader.hitsOf(entry.key))
  // Hits are places in the exact text, so a search shows that.
  const definition = $derived(hits.length === 0 ? readDefinition(entry) : null)
  let form = $state<'readable' | 'exact'>('readable')
</script>

<Pane label="Selected tool">
  {#snippet title()}
    <FamilyDot family="tools" />
    <span class="truncate">{toolName(tool)}</span>
  {/snippet}
  {#snippet actions()}
    {#if definition}
      <Segmented
        label="Show as"
        options={{ readable: 'Readable', exact: 'Exact JSON' }}
        value={form}
        onchange={(chosen) => (form = chosen)}
      />
    {/if}
    <CopyButton label="Copy the text" text={tool.text} />
  {/snippet}

  <PaneSummary>
    <SizeLine
      size={tool}
      facts={entry.depth > 1 ? ['counted in the tool that describes it'] : []}
    />
  </PaneSummary>

  {#if definition && form === 'readable'}
    {#if definition.description}
      <div><GroupHeading title="Description" /><TextPane text={definition.description} /></div>
    {/if}
    <div>
      <GroupHeading
        title="Parameters"
        aside={definition.parameters.length > 0 ? '' : 'none named'}
      />
      <ul>
        {#each definition.parameters as { name, type, isRequired, description }, index (index)}
          <li>
            <p class="signature">
              <code>{name}</code>
              <code class="muted">{type}</code>
              {#if isRequired}<Badge>required</Badge>{/if}
            </p>
            <p class="about">{description}</p>
          </li>
        {/each}
      </ul>
    </div>
  {:else}
    <TextPane text={tool.text} {hits} current={reader.currentHit} />
  {/if}
</Pane>

<style>
  li {
    padding: 9px var(--gutter);
    border-bottom: var(--hairline);
    overflow-wrap: anywhere;
  }
  .signature {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 8px;
    margin-bottom: 2px;
  }
  .about {
    color: var(--text-soft);
    font-size: var(--size-note);
    white-space: pre-wrap;
  }
</style>
