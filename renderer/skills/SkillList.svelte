<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x'
  import type { Skill, Skills } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import { shortcutKey } from '../shared/keyboard.ts'
  import VirtualList from '../shared/VirtualList.svelte'
  import type { Browse } from './browse.svelte.ts'
  import BulkBar from './BulkBar.svelte'
  import type { Catalog } from './catalog.svelte.ts'
  import SkillFilters from './SkillFilters.svelte'
  import SkillRow from './SkillRow.svelte'
  import UnusedBar from './UnusedBar.svelte'

  interface Props {
    report: Skills
    catalog: Catalog
    browse: Browse
    hasDialog: boolean
  }

  const ROW_HEIGHT = 46

  const { report, catalog, browse, hasDialog }: Props = $props()
  let frame: HTMLElement
  let isExtending = false

  const focusList = () =>
    frame
      .querySelector<HTMLElement>('[tabindex="0"], :has(> h2) button')
      ?.focus({ preventScroll: true })
  const tick = (skill: Skill) => browse.tick([skill], !browse.isTicked(skill))

  $effect(() => {
    // A change can take away the row or button that made it, and the focus with it.
    if (browse.shown && !hasDialog && document.activeElement === document.body) focusList()
  })

  function flip(skill: Skill) {
    if (skill.fault === null) void catalog.enable([skill], !catalog.isEnabled(skill))
  }

  function select(skill: Skill) {
    if (isExtending) browse.tickThrough(skill)
    browse.select(skill.path)
  }

  function handleRowKey({ key, repeat }: KeyboardEvent, skill: Skill) {
    if (repeat) return
    if (key === ' ') flip(skill)
    if (key.toLowerCase() === 'x') tick(skill)
    if (key === 'Escape') browse.clearTicks()
  }

  function handleListKey(event: KeyboardEvent) {
    isExtending = event.shiftKey
    if (shortcutKey(event) !== 'a') return
    event.preventDefault()
    browse.tick(browse.tickable, true)
  }
</script>

<SkillFilters skills={report.skills} {browse} onleave={focusList} />
<BulkBar total={report.skills.length} {catalog} {browse} />
<div
  bind:this={frame}
  role="presentation"
  onkeydowncapture={handleListKey}
  onclickcapture={(event) => (isExtending = event.shiftKey)}
>
  {#if browse.shown.length > 0}
    <!-- New filters start again from the selected row, not from where the last list was left. -->
    {#key `${browse.status} ${browse.scope} ${browse.showsUnused} ${browse.query}`}<VirtualList
        label="Skills"
        items={browse.shown}
        rowHeight={ROW_HEIGHT}
        keyOf={({ path }) => path}
        selectedKey={browse.selected?.path}
        ariaOf={(skill) => ({ 'aria-checked': skill.fault ? undefined : catalog.isEnabled(skill) })}
        onselect={select}
        onkey={handleRowKey}
      >
        {#snippet row(skill)}
          <SkillRow
            {skill}
            use={browse.useOf(skill)}
            isEnabled={catalog.isEnabled(skill)}
            isTicked={browse.isTicked(skill)}
            ontick={() => tick(skill)}
            onflip={() => flip(skill)}
          />
        {/snippet}
      </VirtualList>{/key}
  {:else}
    <EmptyState icon={SearchX} title="No skill matches">
      Search looks in names and descriptions.
      {#snippet actions()}
        <Button onclick={() => browse.clearFilters()}>Show all skills</Button>
      {/snippet}
    </EmptyState>
  {/if}
</div>
<!-- Below the list, where it moves no row when it appears. -->
{#if browse.usage.value}
  <UnusedBar usage={browse.usage.value} skills={report.skills} {catalog} {browse} />
{/if}

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    user-select: none;
  }
</style>
