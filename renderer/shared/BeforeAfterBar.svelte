<script lang="ts">
  import type { PromptSize } from '../../main/api/types.ts'
  import { FAMILY_NAMES, tokensByFamily } from './families.ts'
  import FamilyDot from './FamilyDot.svelte'
  import { formatCount, formatNumber } from './format.ts'
  import Legend from './Legend.svelte'
  import StackedBar from './StackedBar.svelte'

  /** Two prompts on one scale, by layer family. */
  interface Props {
    before: PromptSize
    after: PromptSize
    beforeLabel?: string
    afterLabel?: string
  }

  const { before, after, beforeLabel = 'Before', afterLabel = 'After' }: Props = $props()
  const was = $derived(tokensByFamily(before.layers))
  const now = $derived(tokensByFamily(after.layers))
  const families = $derived([...new Set([...was.keys(), ...now.keys()])])
  const scale = $derived(Math.max(before.tokens, after.tokens, 1))
</script>

{#snippet prompt(label: string, tokens: number, sums: typeof was)}
  <span class="label truncate" title={label}>{label}</span>
  <div class="track">
    <StackedBar style="width: {(tokens / scale) * 100}%">
      {#each families.filter((family) => sums.get(family)) as family (family)}
        {const amount = $derived(sums.get(family) ?? 0)}
        <span
          data-family={family}
          title="{FAMILY_NAMES[family]}: {formatCount(amount, 'token')}"
          style:flex-grow={amount}
        ></span>
      {/each}
    </StackedBar>
  </div>
  <span class="total figure">{formatNumber(tokens)} <small class="muted">tok</small></span>
{/snippet}

<div role="group" aria-label="{beforeLabel} and {afterLabel}">
  <div class="bars">
    {@render prompt(beforeLabel, before.tokens, was)}
    {@render prompt(afterLabel, after.tokens, now)}
  </div>
  <Legend label="Families">
    {#each families as family (family)}<li><FamilyDot {family} />{FAMILY_NAMES[family]}</li>{/each}
  </Legend>
</div>

<style>
  .bars {
    --stack-height: calc(var(--gutter) - 2px);
    display: grid;
    grid-template-columns: fit-content(140px) minmax(0, 1fr) auto;
    align-items: center;
    gap: 4px 12px;
  }
  .label {
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  .track {
    border-radius: var(--radius);
    background: repeating-linear-gradient(135deg, var(--line) 0 1px, var(--bg-subtle) 1px 6px);
  }
  .track > :global(div) {
    background: var(--bg);
    transition: width var(--quick);
  }
  .total {
    font-weight: 500;
    text-align: end;
  }
  small {
    font-size: var(--size-small);
    font-weight: 400;
  }
</style>
