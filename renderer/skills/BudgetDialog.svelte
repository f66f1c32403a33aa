<script lang="ts">
  import { untrack } from 'svelte'
  import type { ErrorReport, Skills } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import { formatNumber, formatSigned } from '../shared/format.ts'
  import ShortPath from '../shared/ShortPath.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Catalog } from './catalog.svelte.ts'
  import { Forecast } from './forecast.svelte.ts'
  import Moves from './Moves.svelte'
  import Prediction from './Prediction.svelte'
  import StatusBar from './StatusBar.svelte'

  const { report, catalog, onclose }: { report: Skills; catalog: Catalog; onclose: () => void } =
    $props()
  const { api } = getWorkspace()
  const { target } = $derived(catalog)
  const { budget } = $derived(report)
  const atBudget = new Forecast(api)
  const withOneMore = new Forecast(api)
  let form: HTMLFormElement
  let tokens = $state<number | null>(untrack(() => Math.min(budget.limit, budget.most)))
  let refusal = $state.raw<ErrorReport | null>(null)
  let isWriting = $state(false)

  const isValid = $derived(
    tokens !== null && Number.isInteger(tokens) && tokens >= 1 && tokens <= budget.most,
  )
  const error = $derived(refusal ?? atBudget.error)

  $effect(() => {
    if (isValid && report) atBudget.ask({ target, budget: tokens })
  })

  $effect(() => {
    const byLength = report.skills
      .map(({ description }) => description)
      .filter(Boolean)
      .sort((a, b) => a.length - b.length)
    const description = byLength[byLength.length >> 1]
    if (description) withOneMore.ask({ target, skill: { name: 'another-skill', description } })
  })

  async function save(value: number | null) {
    if (isWriting) return
    isWriting = true
    const reply = await catalog.write(() => api.call('skills.budget', { target, tokens: value }))
    isWriting = false
    if (reply.ok) form?.closest('dialog')?.close()
    else refusal = reply.error
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    void save(tokens)
  }
</script>

<Dialog title="Budget for the skills catalog" {onclose}>
  <p>
    Over its budget, Codex cuts descriptions, then leaves skills out. It is now
    {formatNumber(budget.limit)} tokens,
    {#if budget.from === 'config'}
      from <code>skills.max_context_tokens</code> in <ShortPath path={budget.file} />.
    {:else if budget.windowTokens === null}
      which stand for the 8,000 characters that a model with no known window gets.
    {:else}
      2% of the {formatNumber(budget.windowTokens)}-token window.
    {/if}
  </p>
  <form bind:this={form} onsubmit={submit}>
    <input
      bind:value={tokens}
      class="field figure"
      type="number"
      aria-label="Budget in tokens"
      aria-invalid={!isValid}
      required
      min="1"
      max={budget.most}
    />
    <input
      bind:value={() => tokens ?? 0, (value) => (tokens = Math.max(1, value))}
      type="range"
      aria-label="Budget"
      max={budget.most}
      step="10"
    />
    <Button onclick={() => (tokens = Math.max(1, Math.min(budget.wanted, budget.most)))}>
      {budget.wanted > budget.most ? 'Largest' : 'Fit all'}
    </Button>
  </form>
  {#if error}<Banner tone="danger">{error.message}</Banner>{/if}
  <Prediction title="With this budget">
    <div class="outcome" aria-live="polite">
      {#if !isValid}
        <p>Codex takes a whole number from 1 to {formatNumber(budget.most)}.</p>
      {:else if atBudget.value}
        <StatusBar counts={atBudget.value.counts} />
        <Moves whatIf={atBudget.value} otherwise="Every skill stays as it is." />
        {#if atBudget.value.bytes !== 0}
          <p class="muted">{formatSigned(atBudget.value.bytes, 'byte')} in every prompt.</p>
        {/if}
      {/if}
    </div>
  </Prediction>
  {#if withOneMore.value}
    <Prediction title="One more typical skill, at today’s budget">
      {#if withOneMore.value.skill?.status === 'omitted'}
        <p>It would find no room itself.</p>
      {/if}
      <Moves whatIf={withOneMore.value} otherwise="It takes nothing from the others." />
    </Prediction>
  {/if}
  {#snippet actions()}
    {#if budget.inFile !== null}
      <span class="reset"><Button onclick={() => save(null)}>Reset to default</Button></span>
    {/if}
    <Button type="submit">Cancel</Button>
    <Button variant="primary" disabled={!isValid} onclick={() => form.requestSubmit()}>
      {isWriting ? 'Saving…' : 'Set budget'}
    </Button>
  {/snippet}
</Dialog>

<style>
  form {
    display: flex;
    align-items: center;
    gap: 12px;
    padding-bottom: 14px;
    border-bottom: var(--hairline);
    color: var(--text);
  }
  .field {
    width: 88px;
  }
  [type='range'] {
    flex: 1;
    accent-color: var(--accent-text);
  }
  .outcome {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
    /* The dialog is centred: a steady height keeps the slider under the pointer. */
    min-height: 156px;
    padding-bottom: 8px;
  }
  .reset {
    margin-right: auto;
  }
</style>
