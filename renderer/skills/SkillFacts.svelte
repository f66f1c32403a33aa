<script lang="ts">
  import type { Skill, Skills } from '../../main/api/types.ts'
  import Occasion from '../seen/Occasion.svelte'
  import Facts from '../shared/Facts.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { formatCount, formatShare } from '../shared/format.ts'
  import ShortPath from '../shared/ShortPath.svelte'
  import type { Browse } from './browse.svelte.ts'
  import { scopeName } from './vocabulary.ts'

  interface Props {
    skill: Skill
    report: Skills
    browse: Browse
    bodyTokens: number | null
  }

  const NAMESAKES_SHOWN = 5

  const { skill, report, browse, bodyTokens }: Props = $props()
  const { path, name, cost, bodyBytes, plugin, disabledBy } = $derived(skill)
  const use = $derived(browse.useOf(skill))
  const namesakes = $derived(
    report.skills.filter((other) => other.name === name && other.path !== path),
  )
</script>

<Facts>
  {#if !skill.fault}
    <dt>Catalog cost</dt>
    <dd>
      {#if cost > 0}
        <strong>{formatCount(cost, 'token')}</strong> in every prompt,
        {formatShare(cost, report.budget.limit)} of the budget
      {:else}
        None: it is not listed
      {/if}
    </dd>
    <dt>When used</dt>
    <dd>
      {#if bodyTokens !== null}<strong>{formatCount(bodyTokens, 'token')}</strong> ·{/if}
      {formatCount(bodyBytes, 'byte')}
    </dd>
    <dt>Last use</dt>
    <dd>
      {#if use?.lastUse}
        {const { sessionId, at, isGuess } = $derived(use.lastUse)}
        <p><Occasion {sessionId} {at} /></p>
        {isGuess ? 'Read by a command: a guess.' : 'Named in a prompt.'}
      {:else if use}
        None seen.
      {:else}
        <span class="muted">{browse.usage.error?.message ?? 'Reading your sessions…'}</span>
      {/if}
      {#if use?.isUnused}
        Unused for {browse.usage.value?.days} days.
        <span class="muted">A use that neither names nor reads its file leaves no trace.</span>
      {:else if use?.doubt}
        <span class="muted">{use.doubt}</span>
      {/if}
    </dd>
    <dt>Invocation</dt>
    <dd>
      {#if skill.allowsImplicit}
        By the model’s own choice, or with <code>${name}</code>
      {:else}
        Only with <code>${name}</code>, as <code>agents/openai.yaml</code> demands
      {/if}
    </dd>
  {/if}
  <dt>Scope</dt>
  <dd>
    {scopeName(skill)}
    {#if plugin}<code>{plugin}</code>{/if}
    {#if !skill.isEditable}· read-only, as an update would overwrite it{/if}
  </dd>
  <dt>File</dt>
  <dd><FilePath {path} /></dd>
  {#if disabledBy}
    <dt>Disabled</dt>
    <dd>By {disabledBy.by}, in <FilePath path={disabledBy.file} /></dd>
  {/if}
  {#if namesakes.length > 0}
    <dt>Same name</dt>
    <dd>
      Codex does not merge it with {formatCount(namesakes.length, 'other')}:
      {#each namesakes.slice(0, NAMESAKES_SHOWN) as other (other.path)}
        <button type="button" class="link" onclick={() => browse.reveal(other.path)}>
          {scopeName(other)}
          <ShortPath path={other.path} />
        </button>
      {/each}
    </dd>
  {/if}
</Facts>

<style>
  strong {
    color: var(--text);
  }
  button {
    display: block;
    min-height: 24px;
  }
</style>
