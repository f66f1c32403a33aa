<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import type { Warning, WarningKind } from '../../main/api/types.ts'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import type { Checker } from './checker.svelte.ts'

  const MAX_LISTED = 50
  const NAMES: Record<WarningKind, string> = {
    identity: 'Another identity',
    'identity-korean': 'Another identity, in Korean',
    'tool-name': 'Tool name',
    placeholder: 'Placeholder',
    'environment-fact': 'Environment fact',
    credential: 'Credential',
    override: 'Drops instructions',
  }

  const { checker, onpick }: { checker: Checker; onpick: (warning: Warning) => void } = $props()
  const { check, failure } = $derived(checker)
  const lineOf = (body: string, { from }: Warning) => body.slice(0, from).split('\n').length
</script>

<section aria-label="Warnings">
  <p class="tally" role="status">
    {#if failure}
      <span class="muted">Not checked. {failure}</span>
    {:else if check?.warnings.length}
      <span class="warned"><TriangleAlert /></span>
      <strong>{formatCount(check.warnings.length, 'warning')}</strong>
      <span class="muted">You can still save.</span>
    {:else if check && !check.fault}
      <span class="clear"><CircleCheck /></span><span class="muted">No warnings</span>
    {/if}
  </p>
  {#if check?.warnings.length}
    <ul>
      {#each check.warnings.slice(0, MAX_LISTED) as warning, index (index)}
        <li>
          <button type="button" onclick={() => onpick(warning)}>
            <strong>{NAMES[warning.kind]}</strong>
            <span class="muted figure">line {formatNumber(lineOf(check.body, warning))}</span>
            <span class="message">{warning.message}</span>
          </button>
        </li>
      {/each}
    </ul>
    {#if check.warnings.length > MAX_LISTED}<p class="muted">
        The rest are marked in the text.
      </p>{/if}
  {/if}
</section>

<style>
  section,
  ul {
    display: grid;
    gap: 6px;
    font-size: var(--size-note);
  }
  .tally {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .warned,
  .clear {
    display: flex;
    color: var(--warning);
  }
  .clear {
    color: var(--good);
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 1px 8px;
    width: 100%;
    padding: 7px 10px;
    border: var(--hairline);
    border-radius: var(--radius);
    background: var(--bg);
  }
  button:hover {
    border-color: var(--warning);
  }
  .message {
    grid-column: span 2;
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
</style>
