<script lang="ts">
  import { getWorkspace } from '../state/workspace.ts'
  import Button from './Button.svelte'
  import { readDiff } from './diff-lines.ts'
  import { formatCount } from './format.ts'
  import { splitBlocks } from './text-blocks.ts'

  const LINES_AT_ONCE = 1000
  /** More would make the page miss a key or a click. */
  const LINES_A_FRAME = 50
  /** All custom layers are one line of config.toml, which is laid out as far as it is in view. */
  const PART_LENGTH = 4096
  const TAGS = { added: 'ins', removed: 'del', same: 'span' }

  /** A unified diff of one or more files. */
  const { diff }: { diff: string } = $props()
  const workspace = getWorkspace()
  const lines = $derived(readDiff(diff))
  let shown = $state(LINES_AT_ONCE)
  let drawn = $state(LINES_A_FRAME)

  $effect(() => {
    if (drawn >= Math.min(shown, lines.length)) return
    const frame = requestAnimationFrame(() => (drawn += LINES_A_FRAME))
    return () => cancelAnimationFrame(frame)
  })
</script>

<div class="diff">
  {#each lines.slice(0, drawn) as { kind, text, number }, index (index)}
    {#if kind === 'file' || kind === 'hunk'}
      <div class={kind}>{kind === 'file' ? workspace.shortPath(text) : text}</div>
    {:else}
      <div class="line {kind}">
        <span class="number figure">{number}</span>
        <svelte:element this={TAGS[kind]} class="code">
          {#if text.length <= PART_LENGTH}{text}{:else}
            {#each splitBlocks(text, PART_LENGTH) as { start, end } (start)}
              <span class="part">{text.slice(start, end)}</span>
            {/each}
          {/if}
        </svelte:element>
      </div>
    {/if}
  {/each}
  {#if lines.length > shown}
    <Button variant="quiet" onclick={() => (shown += LINES_AT_ONCE)}>
      Show more ({formatCount(lines.length - shown, 'line')} left)
    </Button>
  {/if}
</div>

<style>
  .diff {
    overflow: clip;
    border: var(--hairline);
    border-radius: 8px;
    background: var(--bg);
    color: var(--text);
    font: var(--size-note) / 22px var(--font-mono);
    overflow-wrap: anywhere;
  }
  .file {
    padding: 5px 12px;
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
    color: var(--text-soft);
  }
  .file:not(:first-child) {
    border-top: var(--hairline);
  }
  .hunk {
    padding: 0 12px;
    color: var(--text-muted);
  }
  .line {
    display: grid;
    grid-template-columns: 44px minmax(0, 1fr);
    white-space: pre-wrap;
  }
  .number {
    padding-right: 8px;
    color: var(--text-muted);
    text-align: end;
    user-select: none;
  }
  .part {
    /* Blocks would put line ends into the text when it is copied. */
    display: inline-block;
    width: 100%;
    vertical-align: top;
    content-visibility: auto;
    contain-intrinsic-block-size: auto 50lh;
  }
  .code {
    position: relative;
    padding: 0 10px 0 20px;
    text-decoration: none;
    unicode-bidi: plaintext;
  }
  ins::before,
  del::before {
    position: absolute;
    left: 4px;
  }
  ins::before {
    content: '+';
  }
  del::before {
    content: '−';
  }
  .added {
    background: var(--good-bg);
    color: var(--good);
  }
  .removed {
    background: var(--danger-bg);
    color: var(--danger);
  }
</style>
