<script lang="ts">
  import type { SkillDetail, SkillFile } from '../../main/api/types.ts'
  import { formatCount } from '../shared/format.ts'
  import TextPane from '../shared/TextPane.svelte'

  interface Props {
    detail: SkillDetail
    /** Undefined is SKILL.md itself. */
    onopen: (file: string | undefined) => void
  }

  const CHIPS_AT_FIRST = 8
  const KIND_ORDER: readonly SkillFile['kind'][] = ['script', 'reference', 'other', 'asset']

  const { detail, onopen }: Props = $props()
  const files = $derived(
    detail.files.toSorted((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind)),
  )
  const open = $derived(files.find(({ path }) => path === detail.file?.path))
  const { text } = $derived(detail.file ?? detail)
  let showsAll = $state(false)
</script>

{#snippet chip(path: string | undefined)}
  <button type="button" aria-pressed={open?.path === path} onclick={() => onopen(path)}>
    <code>{path ?? 'SKILL.md'}</code>
  </button>
{/snippet}

<div role="group" aria-label="Files of the skill">
  {@render chip(undefined)}
  {#each showsAll ? files : files.slice(0, CHIPS_AT_FIRST) as { path } (path)}
    {@render chip(path)}
  {/each}
  {#if files.length > CHIPS_AT_FIRST}
    <button type="button" class="more" onclick={() => (showsAll = !showsAll)}>
      {showsAll ? 'Fewer' : `${files.length - CHIPS_AT_FIRST} more`}
    </button>
  {/if}
</div>
{#if showsAll && detail.hasMoreFiles}
  <p class="muted">The folder holds more files than are listed here.</p>
{/if}
{#if open}
  <p class="muted">
    {formatCount(open.bytes, 'byte')}.
    {detail.file?.problem ??
      (open.kind === 'script' ? 'Shown as text; this app never runs it.' : '')}
  </p>
{/if}
{#if text !== null}
  <TextPane {text} />
{:else if !open}
  <p class="muted">SKILL.md is not shown: it is a link, too large, or not UTF-8 text.</p>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding: 12px var(--gutter) 0;
  }
  button {
    min-height: 24px;
    padding: 0 8px;
    border: var(--hairline);
    border-radius: var(--radius);
    color: var(--text-soft);
    font-size: var(--size-note);
    overflow-wrap: anywhere;
  }
  button:hover {
    background: var(--bg-hover);
  }
  button[aria-pressed='true'] {
    border-color: var(--accent-text);
    background: var(--bg-selected);
    color: var(--accent-text);
  }
  .more {
    border-color: transparent;
    color: var(--accent-text);
  }
  p {
    padding: 10px var(--gutter) 0;
    font-size: var(--size-note);
  }
</style>
