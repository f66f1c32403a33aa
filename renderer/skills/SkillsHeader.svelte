<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import type { Skills } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import type { Browse } from './browse.svelte.ts'
  import BudgetDialog from './BudgetDialog.svelte'
  import BudgetMeter from './BudgetMeter.svelte'
  import type { Catalog } from './catalog.svelte.ts'
  import DescriptionsSwitch from './DescriptionsSwitch.svelte'
  import Irregularities from './Irregularities.svelte'
  import LayerOff from './LayerOff.svelte'
  import StatusBar from './StatusBar.svelte'
  import { countListed, describeListing } from './vocabulary.ts'

  interface Props {
    report: Skills
    catalog: Catalog
    browse: Browse
    oncreate: () => void
  }

  const { report, catalog, browse, oncreate }: Props = $props()
  const { skills, counts, budget, codex, problem, descriptions, isSwitchedOff } = $derived(report)
  const listed = $derived(isSwitchedOff ? 0 : countListed(counts))
  const facts = $derived([
    ...(report.catalog && !isSwitchedOff
      ? [
          `${formatCount(report.catalog.tokens, 'token')} in every prompt`,
          formatCount(report.catalog.bytes, 'byte'),
        ]
      : []),
    report.source === 'measured'
      ? `measured with Codex ${codex?.version}`
      : 'Predicted from the files, without asking Codex',
  ])
  let isBudgeting = $state(false)
</script>

<ViewHeader>
  {#snippet headline()}
    {#if skills.length === 0}
      No skills here yet
    {:else}
      {formatNumber(listed)} of {formatCount(skills.length, 'skill')}
      <span>
        {listed === 1 ? 'reaches' : 'reach'} the model{listed > 0 ? describeListing(counts) : ''}
      </span>
    {/if}
  {/snippet}
  {#snippet detail()}{facts.join(' · ')}{/snippet}
  {#snippet actions()}
    <Button onclick={() => (isBudgeting = true)}>Budget…</Button>
    <Button icon={Plus} onclick={oncreate}>New skill…</Button>
  {/snippet}
  {#if skills.length > 0}
    <div class="picture">
      <StatusBar {counts} chosen={browse.status} onchoose={(status) => (browse.status = status)} />
      <BudgetMeter {budget} />
    </div>
  {/if}
  {#if problem}
    <ProblemBanner {problem} />
  {/if}
  {#if isSwitchedOff}
    <LayerOff {catalog} />
  {:else if !problem && descriptions.toggleId !== null && skills.length > 0}
    <DescriptionsSwitch {report} {catalog} toggleId={descriptions.toggleId} />
  {/if}
  <Irregularities {report} />
</ViewHeader>

{#if isBudgeting}
  <BudgetDialog {report} {catalog} onclose={() => (isBudgeting = false)} />
{/if}

<style>
  .picture {
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(210px, 27%, 340px);
    gap: var(--gutter);
  }
</style>
