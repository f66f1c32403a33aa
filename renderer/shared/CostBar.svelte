<script lang="ts">
  import type { Family } from '../../main/api/types.ts'
  import { FAMILY_NAMES, tokensByFamily } from './families.ts'
  import FamilyDot from './FamilyDot.svelte'
  import { formatCount, formatShare } from './format.ts'
  import Legend from './Legend.svelte'
  import StackedBar from './StackedBar.svelte'

  interface Props {
    layers: readonly { key: string; name: string; family: Family; tokens: number }[]
    totalTokens: number
    selectedKey: string | undefined
    onselect: (key: string) => void
  }

  const { layers, totalTokens, selectedKey, onselect }: Props = $props()
</script>

<div>
  <!-- The list below is the keyboard's way to the same layers. -->
  <StackedBar role="group" aria-label="Cost by layer">
    {#each layers as { key, name, family, tokens } (key)}
      <button
        type="button"
        tabindex="-1"
        data-family={family}
        title="{name}: {formatCount(tokens, 'token')}, {formatShare(tokens, totalTokens)}"
        aria-current={key === selectedKey}
        style:flex-grow={tokens}
        onclick={() => onselect(key)}
      ></button>
    {/each}
  </StackedBar>
  <Legend label="Cost by family">
    {#each tokensByFamily(layers) as [family, tokens] (family)}
      <li>
        <FamilyDot {family} />
        {FAMILY_NAMES[family]}
        <span class="muted figure">{formatShare(tokens, totalTokens)}</span>
      </li>
    {/each}
  </Legend>
</div>

<style>
  button {
    position: relative;
  }
  button:hover {
    filter: brightness(1.1);
  }
  button[aria-current='true']::after {
    content: '';
    position: absolute;
    inset: auto 0 -5px;
    height: 2px;
    border-radius: 1px;
    background: var(--family);
  }
</style>
