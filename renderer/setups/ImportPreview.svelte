<script lang="ts">
  import type { SetupImport } from '../../main/api/types.ts'
  import ExactText from '../instructions/ExactText.svelte'
  import Banner from '../shared/Banner.svelte'
  import { formatCount } from '../shared/format.ts'
  import ChoiceTable from './ChoiceTable.svelte'
  import { KIND_NAMES } from './vocabulary.ts'

  const MAX_LISTED = 20

  const { preview }: { preview: SetupImport } = $props()
  const { name, isNameTaken, choices, texts, notes } = $derived(preview)
  const warningCount = $derived(texts.reduce((sum, { warnings }) => sum + warnings.length, 0))
</script>

<p>
  {#if isNameTaken}<strong>
      You have a setup called “{name}”, so give this one another name.
    </strong>{/if}
  Importing only saves it: nothing changes in Codex until you use it.
  {#if warningCount > 0}<strong>Its text has {formatCount(warningCount, 'warning')}.</strong>{/if}
</p>
{#if notes.length > 0}
  <Banner tone="info">
    {#each notes as note, index (index)}<p>{note}</p>{/each}
  </Banner>
{/if}
{#if choices.length > 0}
  <ChoiceTable title="Choices" rows={choices} columns={[[name, ({ value }) => value]]} />
{:else}
  <p>It leaves everything at Codex’s default.</p>
{/if}
{#each texts as { kind, title, body, warnings }, index (index)}
  <h3>{title} <span class="muted">{KIND_NAMES[kind]}</span></h3>
  {#if warnings.length > 0}
    <Banner tone="warning" title={formatCount(warnings.length, 'warning')}>
      <ul>
        {#each warnings.slice(0, MAX_LISTED) as { from, message }, index (index)}
          <li>Line {body.slice(0, from).split('\n').length}: {message}</li>
        {/each}
        {#if warnings.length > MAX_LISTED}<li>And {warnings.length - MAX_LISTED} more.</li>{/if}
      </ul>
    </Banner>
  {/if}
  <ExactText label="Text {index + 1}: {title}" text={body} />
{/each}

<style>
  h3 {
    margin-top: 6px;
    color: var(--text);
  }
  span {
    margin-left: 4px;
    font-size: var(--size-note);
    font-weight: 400;
  }
</style>
