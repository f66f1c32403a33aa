<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import Sparkles from '@lucide/svelte/icons/sparkles'
  import { onDestroy, onMount, untrack } from 'svelte'
  import type { Announcement, Skill, Target } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import ChangePreview from '../shared/ChangePreview.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import FailedView from '../shared/FailedView.svelte'
  import { formatNumber } from '../shared/format.ts'
  import Later from '../shared/Later.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { Browse } from './browse.svelte.ts'
  import { Catalog, type Draft } from './catalog.svelte.ts'
  import SkillEditor from './SkillEditor.svelte'
  import SkillList from './SkillList.svelte'
  import SkillPane from './SkillPane.svelte'
  import SkillsHeader from './SkillsHeader.svelte'

  const { target }: { target: Target } = $props()
  const workspace = getWorkspace()
  const { api, navigation } = workspace
  const catalog = new Catalog(
    workspace,
    untrack(() => target),
  )
  const browse = new Browse(() => catalog.value?.skills ?? [], navigation)
  let progress = $state.raw<Announcement['progress']>()
  let draft = $state.raw<Draft | null>(null)
  let fixing = $state.raw<Skill | null>(null)

  const create = () => (draft = { name: '', description: '', original: null })

  $effect(() => {
    if (catalog.value) void browse.usage.load(api.call('seen.skills', { target }))
  })

  onMount(() => {
    void catalog.open()
    return api.on('prompt', () => catalog.reload())
  })
  onDestroy(() => catalog.close())
  onMount(() =>
    api.on('progress', (announcement) => {
      if (announcement.progress?.call === 'skills.read') progress = announcement.progress
    }),
  )
</script>

<svelte:window onfocus={() => catalog.isLoading || catalog.reload()} />

{#if catalog.value}
  {const report = $derived(catalog.value)}
  <SkillsHeader {report} {catalog} {browse} oncreate={create} />
  {#if report.skills.length > 0}
    <SplitView share={52}>
      {#snippet list()}<Later>
          <SkillList hasDialog={Boolean(draft ?? fixing)} {report} {catalog} {browse} />
        </Later>{/snippet}
      {#snippet pane()}
        <Later>
          {#if browse.selected}
            {const skill = $derived(browse.selected)}
            {#key skill.path}
              <SkillPane
                {skill}
                {report}
                {catalog}
                {browse}
                onfix={() => (fixing = skill)}
                onedit={(opened) => (draft = opened)}
              />
            {/key}
          {/if}
        </Later>
      {/snippet}
    </SplitView>
  {:else}
    <EmptyState icon={Sparkles} title="Teach Codex a task once">
      <p>
        A skill is a folder with a <code>SKILL.md</code>. Codex lists its name in every prompt, and
        reads the rest only when a task calls for it.
      </p>
      {#snippet actions()}
        <Button variant="primary" icon={Plus} onclick={create}>Create a skill…</Button>
      {/snippet}
    </EmptyState>
  {/if}
{:else if catalog.error}
  <FailedView
    icon={Sparkles}
    title="The skills could not be read"
    problem={catalog.error}
    onretry={() => catalog.open()}
  />
{:else}
  {#if progress}
    <ViewHeader>
      {#snippet headline()}Reading the skills…{/snippet}
      {#snippet detail()}
        <span class="figure">
          {formatNumber(progress?.done ?? 0)}
          {progress?.total ? `of ${formatNumber(progress.total)}` : 'so far'}
        </span>
      {/snippet}
      <progress
        aria-label="Skills read"
        max={progress.total ?? undefined}
        value={progress.total ? progress.done : undefined}
      ></progress>
    </ViewHeader>
  {/if}
  <Skeleton label="Reading the skills" />
{/if}

<!-- Outside the states above, so that a reading which fails meanwhile does not take the draft. -->
{#if draft}
  <SkillEditor
    {draft}
    {catalog}
    oncreated={(path) => browse.reveal(path)}
    onclose={() => (draft = null)}
  />
{/if}

{#if fixing?.fault?.fix}
  {const { path } = $derived(fixing)}
  <ChangePreview
    title={fixing.fault.fix}
    action="Fix"
    isMeasuredLater={catalog.value?.problem === null}
    send={(dryRun) => api.call('skills.fix', { target, path, dryRun })}
    reload={() => catalog.reload()}
    onclose={() => (fixing = null)}
  >
    <p>{fixing.fault.message}</p>
  </ChangePreview>
{/if}

<style>
  progress {
    width: 100%;
    accent-color: var(--accent);
  }
</style>
