<script lang="ts">
  import { formatCount } from '../shared/format.ts'
  import type { Reader } from './reader.svelte.ts'
  import { toolName, type Entry } from './rows.ts'
  import { readDefinition } from './tool-definition.ts'

  const PREVIEW_LENGTH = 200

  const { parent, reader }: { parent: Entry; reader: Reader } = $props()

  function open({ key }: Entry) {
    reader.expand(parent.key, true)
    reader.select(key)
  }
</script>

<ul>
  {#each parent.children as entry (entry.key)}
    {#if entry.tool}
      <li>
        <button type="button" onclick={() => open(entry)}>
          <code class="truncate">{toolName(entry.tool)}</code>
          <span class="figure">{formatCount(entry.tool.tokens, 'token')}</span>
          <span class="about muted truncate">
            {readDefinition(entry)?.description.slice(0, PREVIEW_LENGTH)}
          </span>
        </button>
      </li>
    {/if}
  {/each}
</ul>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 1px 12px;
    width: 100%;
    padding: 8px var(--gutter);
    border-bottom: var(--hairline);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--bg-hover);
  }
  span {
    font-size: var(--size-note);
  }
  .about {
    grid-column: 1 / -1;
  }
</style>
