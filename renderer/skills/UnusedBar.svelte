<script lang="ts">
  import type { Skill, SkillUses } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { formatCount } from '../shared/format.ts'
  import type { Browse } from './browse.svelte.ts'
  import type { Catalog } from './catalog.svelte.ts'

  interface Props {
    usage: SkillUses
    skills: readonly Skill[]
    catalog: Catalog
    browse: Browse
  }

  const { usage, skills, catalog, browse }: Props = $props()
  // With the filter on, the button disables what is shown and nothing else.
  const unused = $derived(
    (browse.showsUnused ? browse.shown : skills).filter((skill) => browse.isUnused(skill)),
  )
  const cost = $derived(unused.reduce((sum, skill) => sum + skill.cost, 0))

  async function disable() {
    await catalog.enable(unused, false)
    browse.showsUnused = false
  }
</script>

{#if unused.length > 0 || browse.showsUnused}
  <div class="list-bar">
    <Button
      aria-pressed={browse.showsUnused}
      onclick={() => (browse.showsUnused = !browse.showsUnused)}
    >
      Unused for {usage.days} days
    </Button>
    <span class="muted figure truncate">
      {formatCount(unused.length, 'skill')}, {formatCount(cost, 'token')} in every prompt
    </span>
    {#if browse.showsUnused && unused.length > 0}
      <Button disabled={catalog.underWay !== undefined} onclick={disable}>
        Disable {formatCount(unused.length, 'skill')}
      </Button>
    {/if}
  </div>
{/if}

<style>
  div {
    gap: 8px;
    height: 38px;
    border-top: var(--hairline);
  }
  span {
    flex: 1;
  }
</style>
