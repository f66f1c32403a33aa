<script lang="ts">
  import type { PromptSize } from '../../main/api/types.ts'
  import { FAMILY_NAMES, tokensByFamily } from '../shared/families.ts'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatCount } from '../shared/format.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import Legend from '../shared/Legend.svelte'
  import { listKeys } from '../shared/list-keys.ts'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import CostLine from './CostLine.svelte'
  import { Costs } from './costs.svelte.ts'
  import SetupPane from './SetupPane.svelte'
  import { LIVE_STATE, standingOf } from './vocabulary.ts'

  const { api, navigation, setups, stack } = getWorkspace()
  const costs = new Costs(api)
  const { all, current } = $derived(setups)
  const selected = $derived(
    all.find(({ name }) => name === navigation.selected.setups) ?? current ?? all[0],
  )

  const live = $derived.by((): PromptSize | undefined => {
    if (!stack.value?.totals) return undefined
    const layers = stack.value.rows.flatMap(({ id, name, family, content }) =>
      content.state === 'sent' ? [{ ...content, id, name, family }] : [],
    )
    return { ...stack.value.totals, layers }
  })
  const sizes = $derived([
    ...(live ? [live] : []),
    ...all.map((setup) => costs.of(setup)).flatMap((cost) => (cost?.ok ? [cost.value] : [])),
  ])
  const scale = $derived(Math.max(1, ...sizes.map(({ tokens }) => tokens)))
  const families = $derived([...tokensByFamily(sizes.flatMap(({ layers }) => layers)).keys()])

  $effect(() => {
    void costs.measure(stack.target, all)
    return () => costs.stop()
  })
</script>

<SplitView share={52}>
  {#snippet list()}
    <div class="scroller">
      {#if live}
        <div class="live">
          <CostLine name={LIVE_STATE} cost={{ ok: true, value: live }} {scale} {families} />
          <Legend label="Layer families">
            {#each families as family (family)}
              <li><FamilyDot {family} />{FAMILY_NAMES[family]}</li>
            {/each}
          </Legend>
        </div>
      {/if}
      <GroupHeading
        title={formatCount(all.length, 'setup')}
        aside={live && 'measured on one scale, against the live state'}
      />
      <ul aria-label="Setups" {@attach listKeys}>
        {#each all as setup (setup.name)}
          {const isSelected = $derived(setup === selected)}
          <ListRow {isSelected}>
            <RowButton {isSelected} onclick={() => navigation.open('setups', setup.name)}>
              <CostLine
                name={setup.name}
                standing={standingOf(setup, current)}
                cost={costs.of(setup)}
                against={live}
                {scale}
                {families}
              />
            </RowButton>
          </ListRow>
        {/each}
      </ul>
    </div>
  {/snippet}
  {#snippet pane()}
    {#if selected}<SetupPane setup={selected} cost={costs.of(selected)} />{/if}
  {/snippet}
</SplitView>

<style>
  .live {
    padding: 8px 14px 14px var(--gutter);
    border-bottom: var(--hairline);
  }
</style>
