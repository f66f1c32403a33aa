<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil'
  import type { Skill, SkillDetail, Skills } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import Switch from '../shared/Switch.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Browse } from './browse.svelte.ts'
  import type { Catalog, Draft } from './catalog.svelte.ts'
  import CatalogLine from './CatalogLine.svelte'
  import SkillFacts from './SkillFacts.svelte'
  import SkillFiles from './SkillFiles.svelte'
  import StatusMark from './StatusMark.svelte'
  import { explainStatus, STATUS_NAMES } from './vocabulary.ts'

  interface Props {
    skill: Skill
    report: Skills
    catalog: Catalog
    browse: Browse
    onedit: (draft: Draft) => void
    onfix: () => void
  }

  const { skill, report, catalog, browse, onedit, onfix }: Props = $props()
  const { api } = getWorkspace()
  const { target } = $derived(catalog)
  const { path, name, status, line, fault } = $derived(skill)
  const detail = new Resource<SkillDetail>()
  let file = $state<string>()

  $effect(() => {
    // Through `skill`, so that it is read again with every new reading of the skills.
    void detail.load(api.call('skills.detail', { target, path: skill.path, file }))
  })

  function edit() {
    if (!detail.value?.revision) return
    const { name, description, revision } = detail.value
    onedit({ name, description, original: { path, revision } })
  }
</script>

<Pane label="Selected skill">
  {#snippet title()}
    <StatusMark {status} />
    <span class="truncate">{name}</span>
    <Badge>{STATUS_NAMES[status]}</Badge>
  {/snippet}
  {#snippet actions()}
    {#if !fault}
      {#if skill.isEditable}
        <Button icon={Pencil} disabled={!detail.value?.revision} onclick={edit}>Edit…</Button>
      {/if}
      <Switch
        label="Enable {name}"
        isOn={catalog.isEnabled(skill)}
        onchange={(isOn) => catalog.enable([skill], isOn)}
      />
    {/if}
  {/snippet}
  <PaneSummary>
    {#if fault}
      <Banner tone="danger" title={explainStatus(skill, report)}>
        <p>{fault.message}</p>
        {#if fault.fix}
          <p class="fix"><Button onclick={onfix}>{fault.fix}…</Button></p>
        {/if}
      </Banner>
    {:else}
      <p>{explainStatus(skill, report)}</p>
      {#if line === null}
        <blockquote class="muted">{skill.description}</blockquote>
      {:else}
        <h3>What the model {report.isSwitchedOff ? 'would see' : 'sees'}</h3>
        <CatalogLine {skill} {line} />
      {/if}
    {/if}
  </PaneSummary>
  <PaneSummary>
    <SkillFacts {skill} {report} {browse} bodyTokens={detail.value?.tokens ?? null} />
  </PaneSummary>
  {#if detail.value}
    <SkillFiles detail={detail.value} onopen={(opened) => (file = opened)} />
  {:else if detail.error}
    <PaneSummary>
      <Banner tone="danger" title="Its files could not be read">
        {detail.error.message}
        {#snippet actions()}
          {#if file}<Button onclick={() => (file = undefined)}>Back to SKILL.md</Button>{/if}
        {/snippet}
      </Banner>
    </PaneSummary>
  {/if}
</Pane>

<style>
  h3 {
    margin: 2px 0 -2px;
    color: var(--text);
    font-size: var(--size-note);
  }
  blockquote {
    padding-left: 10px;
    border-left: 2px solid var(--line-strong);
  }
  .fix {
    margin-top: 5px;
    color: var(--text);
  }
</style>
