<script lang="ts">
  import type { SkillMove, SkillsWhatIf } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'

  const NAMES_SHOWN = 8

  /** What a change would do to the other skills. `otherwise` is said when it does nothing. */
  const { whatIf, otherwise }: { whatIf: SkillsWhatIf; otherwise: string } = $props()
  const { broughtIn, pushedOut, lengthened, shortened } = $derived(whatIf)
</script>

{#snippet names(verb: string, moves: readonly SkillMove[], tone: 'good' | 'warning')}
  {#if moves.length > 0}
    <p>
      <span>{verb} {formatCount(moves.length, 'skill')}:</span>
      {#each moves.slice(0, NAMES_SHOWN) as { path, name } (path)}
        <Badge {tone}>{name}</Badge>
        <span class="visually-hidden">,</span>
      {/each}
      {#if moves.length > NAMES_SHOWN}and {formatNumber(moves.length - NAMES_SHOWN)} more{/if}
    </p>
  {/if}
{/snippet}

{@render names('Brings in', broughtIn, 'good')}
{@render names('Pushes out', pushedOut, 'warning')}
{#if lengthened > 0}<p>Shows more of {formatCount(lengthened, 'description')}.</p>{/if}
{#if shortened > 0}<p>Cuts more off {formatCount(shortened, 'description')}.</p>{/if}
{#if broughtIn.length + pushedOut.length + lengthened + shortened === 0}<p>{otherwise}</p>{/if}

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 4px;
  }
</style>
