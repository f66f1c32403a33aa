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
  <div>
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
    --control-height: 24px;
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 38px;
    padding: 0 14px 0 var(--gutter);
    border-top: var(--hairline);
    background: var(--bg-subtle);
    font-size: var(--size-note);
  }
  span {
    flex: 1;
  }
</style>
