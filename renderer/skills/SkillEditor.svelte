<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb'
  import { untrack } from 'svelte'
  import type { ErrorReport } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import { formatCount } from '../shared/format.ts'
  import Segmented from '../shared/Segmented.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Catalog, Draft } from './catalog.svelte.ts'
  import CatalogLine from './CatalogLine.svelte'
  import { Forecast } from './forecast.svelte.ts'
  import Moves from './Moves.svelte'
  import Prediction from './Prediction.svelte'
  import { explainStatus } from './vocabulary.ts'

  interface Props {
    draft: Draft
    catalog: Catalog
    oncreated: (path: string) => void
    onclose: () => void
  }

  const { draft, catalog, oncreated, onclose }: Props = $props()
  const { api } = getWorkspace()
  const { target, value: report } = $derived(catalog)
  const { original } = $derived(draft)
  const forecast = new Forecast(api)
  const id = $props.id()
  let form: HTMLFormElement
  let { name, description } = $state(untrack(() => ({ ...draft })))
  let place = $state<'user' | 'repo'>('user')
  let refusal = $state.raw<ErrorReport | null>(null)
  let isWriting = $state(false)

  const isComplete = $derived(name.trim() !== '' && description.trim() !== '')
  const whatIf = $derived(isComplete ? forecast.value : null)
  const obstacle = $derived(whatIf?.refusal ?? (isComplete ? forecast.error?.message : null))

  $effect(() => {
    const skill = { name, description, ...(original ? { path: original.path } : { place }) }
    if (isComplete) forecast.ask({ target, skill })
  })

  async function write() {
    const wording = { target, name, description }
    if (original) return catalog.write(() => api.call('skills.edit', { ...wording, ...original }))
    const reply = await catalog.write(() => api.call('skills.create', { ...wording, place }))
    if (reply.ok) oncreated(reply.value.path)
    return reply
  }

  async function submit(event: SubmitEvent) {
    event.preventDefault()
    if (isWriting) return
    isWriting = true
    const reply = await write()
    isWriting = false
    if (reply.ok) form?.closest('dialog')?.close()
    else refusal = reply.error
  }
</script>

<Dialog title={original ? `Edit ${draft.name}` : 'New skill'} isWide {onclose}>
  <div class="columns">
    <form {id} bind:this={form} onsubmit={submit} oninput={() => (refusal = null)}>
      <label>Name <input class="field" bind:value={name} required spellcheck="false" /></label>
      <label>
        Description
        <textarea
          class="field"
          dir="auto"
          bind:value={description}
          required
          aria-describedby="{id}-hint"></textarea>
      </label>
      <p id="{id}-hint" class="hint muted">
        Put the trigger words first, as Codex cuts from the end. Then say when not to use it.
      </p>
      {#if !original && report}
        <div class="place">
          {#if report.places.repo !== null}
            <Segmented
              label="Where it is kept"
              options={{ user: 'All projects', repo: 'This project' }}
              value={place}
              onchange={(chosen) => (place = chosen)}
            />
          {/if}
          <span class="muted"><ShortPath path={report.places[place]} /></span>
        </div>
      {/if}
    </form>
    <Prediction title="What the model will see">
      <div class="outcome">
        {#if obstacle}
          <Banner tone="warning">{obstacle}</Banner>
        {:else if whatIf?.skill}
          {const skill = $derived(whatIf.skill)}
          {#if skill.line === null}
            <p>{report && explainStatus(skill, report)}</p>{:else}<CatalogLine
              {skill}
              line={skill.line}
            />
          {/if}
          <Moves
            {whatIf}
            otherwise="It costs {formatCount(
              skill.cost,
              'token',
            )}, and takes nothing from the others."
          />
          {#each whatIf.advice as advice (advice)}<p class="advice"><Lightbulb />{advice}</p>{/each}
        {:else}
          <p class="muted">Its line in the catalog appears here as you type.</p>
        {/if}
      </div>
    </Prediction>
  </div>
  {#if refusal}<Banner tone="danger" title="Nothing was changed">{refusal.message}</Banner>{/if}
  {#snippet actions()}
    <Button type="submit">Cancel</Button>
    <Button type="submit" form={id} variant="primary" disabled={!isComplete || Boolean(obstacle)}>
      {isWriting ? 'Saving…' : original ? 'Save' : 'Create'}
    </Button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 24px;
    min-height: 290px;
  }
  form,
  label,
  .outcome {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
  }
  label {
    gap: 3px;
    color: var(--text);
    font-weight: 500;
  }
  .field {
    font-weight: 400;
  }
  textarea {
    height: 130px;
    padding-block: 5px;
    color: inherit;
    font: inherit;
    resize: vertical;
  }
  .hint {
    margin-top: -4px;
    font-size: var(--size-note);
  }
  .place {
    display: flex;
    align-items: center;
    gap: 10px;
    font-size: var(--size-note);
  }
  .advice {
    display: flex;
    gap: 6px;
  }
  .advice :global(svg) {
    margin-top: 2px;
    color: var(--warning);
  }
</style>
