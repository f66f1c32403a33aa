<script lang="ts">
  import BadgeCheck from '@lucide/svelte/icons/badge-check'
  import type { Confirmation } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Facts from '../shared/Facts.svelte'
  import { formatCount } from '../shared/format.ts'

  const EXCERPT_LENGTH = 120

  const { confirmation }: { confirmation: Confirmation } = $props()
  const { codexVersion, bytes, tokens, differsAt, text, predictedText, predictedBytes } =
    $derived(confirmation)
</script>

{#snippet excerpt(whole: string, from: number)}
  <dd>
    {#if from < whole.length}<pre>{whole.slice(
          from,
          from + EXCERPT_LENGTH,
        )}</pre>{:else}Nothing{/if}
  </dd>
{/snippet}

{#if differsAt === null}
  <p role="status">
    <BadgeCheck />
    <span>
      <strong>Codex {codexVersion} sends exactly this.</strong>
      {#if bytes > 0}
        With its wrapper it is {formatCount(bytes, 'byte')}, {formatCount(tokens, 'token')}.
      {/if}
    </span>
  </p>
{:else}
  <Banner tone="warning" title="Codex {codexVersion} differs from the prediction">
    <p>
      It sent {formatCount(bytes, 'byte')} where {formatCount(predictedBytes, 'byte')} were predicted.
      The bytes delivered below are Codex’s; the cap and the cut are still as predicted. From where the
      two texts part:
    </p>
    <Facts>
      <dt>Codex</dt>
      {@render excerpt(text, differsAt)}
      <dt>Prediction</dt>
      {@render excerpt(predictedText, differsAt)}
    </Facts>
  </Banner>
{/if}

<style>
  [role='status'] {
    display: flex;
    gap: 7px;
    padding: 8px 12px;
    border-radius: 8px;
    background: var(--good-bg);
    color: var(--good);
  }
  [role='status'] > :global(svg) {
    margin-top: 2px;
  }
  pre {
    white-space: pre-wrap;
  }
</style>
