<script lang="ts">
  import type { Family } from '../../main/api/types.ts'
  import FamilyDot from './FamilyDot.svelte'
  import { formatCount, formatShare } from './format.ts'

  interface Props {
    layers: readonly { key: string; name: string; family: Family; tokens: number }[]
    totalTokens: number
    selectedKey: string | undefined
    onselect: (key: string) => void
  }

  const FAMILY_NAMES: Record<Family, string> = {
    tools: 'Tools',
    base: 'Base',
    custom: 'Your text',
    skills: 'Skills',
    rules: 'Rules',
    agents: 'Sub-agents',
    project: 'AGENTS.md',
    context: 'Context',
    other: 'Other',
  }

  const { layers, totalTokens, selectedKey, onselect }: Props = $props()

  const families = $derived.by(() => {
    const tokens: Partial<Record<Family, number>> = {}
    for (const layer of layers) tokens[layer.family] = (tokens[layer.family] ?? 0) + layer.tokens
    return Object.entries(tokens) as [Family, number][]
  })
</script>

<div>
  <!-- The list below is the keyboard's way to the same layers. -->
  <div class="bar" role="group" aria-label="Cost by layer">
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
  </div>
  <ul aria-label="Cost by family">
    {#each families as [family, tokens] (family)}
      <li>
        <FamilyDot {family} />
        {FAMILY_NAMES[family]}
        <span class="muted figure">{formatShare(tokens, totalTokens)}</span>
      </li>
    {/each}
  </ul>
</div>

<style>
  .bar {
    display: flex;
    gap: 2px;
    height: calc(var(--gutter) + 2px);
  }
  button {
    position: relative;
    flex-basis: 0;
    min-width: 3px;
    border-radius: 2px;
    background: var(--family);
    forced-color-adjust: none;
    transition: filter var(--quick);
  }
  button:first-child {
    border-radius: 6px 2px 2px 6px;
  }
  button:last-child {
    border-radius: 2px 6px 6px 2px;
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
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px calc(var(--gutter) * 0.75);
    margin-top: 12px;
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
</style>
