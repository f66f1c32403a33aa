<script lang="ts">
  import type { ChainFile, FolderDetail } from '../../main/api/types.ts'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import Meter from '../shared/Meter.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { losesText } from './folders.ts'
  import Sign from './Sign.svelte'
  import { DELIVERIES } from './vocabulary.ts'

  interface Props {
    detail: FolderDetail
    /** As predicted, or as Codex sent them. */
    files: readonly ChainFile[]
    /** The path of the file whose text is on show. */
    shown: string | undefined
    onshow: (path: string) => void
  }

  const BLOCKS = {
    untrusted: 'Nothing arrives: the project is untrusted',
    unreadable: 'Nothing arrives: a file in the chain cannot be read',
    'broken-config': 'Nothing arrives: a config file is broken',
  }

  const { detail, files, shown, onshow }: Props = $props()
  const { capBytes, capSetBy, headroomBytes, blockedBy, global } = $derived(detail)
  const delivered = $derived(files.reduce((sum, file) => sum + file.deliveredBytes, 0))
  const texts = $derived(files.filter(({ status }) => status !== 'empty'))
  const onDisk = $derived(texts.reduce((sum, file) => sum + file.diskBytes, 0))
  const reading = $derived(`${formatNumber(delivered)} of ${formatCount(onDisk, 'byte')}`)
  const cap = $derived(formatCount(capBytes, 'byte'))
  const parts = $derived(
    blockedBy ? [] : texts.map(({ path, diskBytes }) => ({ amount: diskBytes, title: path })),
  )
</script>

{#snippet row(file: ChainFile, name: string)}
  <tr class={{ shown: file.path === shown }}>
    <th scope="row">
      <button
        type="button"
        title={file.path}
        aria-pressed={file.path === shown}
        onclick={() => onshow(file.path)}
      >
        <Sign look={DELIVERIES[file.status]} />
        <span>
          {#each name.split(/(?<=\/)/) as step, index (index)}<span class="step">
              {step}
            </span>{/each}
        </span>
      </button>
    </th>
    <td>{formatNumber(file.diskBytes)}</td>
    <td class={{ lost: losesText(file) }}>
      {formatNumber(file.deliveredBytes)}
    </td>
    <td>{file.tokens === null ? '–' : formatNumber(file.tokens)}</td>
  </tr>
{/snippet}

<div class="chain" data-family="project">
  <p>
    <span><strong class="figure">{reading}</strong> delivered</span>
    <span class={['room', blockedBy || headroomBytes < 0 ? 'lost' : 'muted']}>
      {#if blockedBy}
        {BLOCKS[blockedBy]}
      {:else}
        {formatNumber(Math.abs(headroomBytes))} {headroomBytes < 0 ? 'over the cap' : 'to spare'}
      {/if}
    </span>
  </p>
  <Meter
    label="The chain against the cap"
    text="{reading} delivered, with a cap of {cap}"
    limit={capBytes}
    {parts}
  />
  {#if global ?? files.length > 0}
    <table class="figure" aria-label="The chain, in the order sent">
      <thead class="muted">
        <tr>
          <th scope="col">File</th>
          <th scope="col">On disk</th>
          <th scope="col">Delivered</th>
          <th scope="col">Tokens</th>
        </tr>
      </thead>
      <tbody>
        {#if global}{@render row(global, 'Global (not capped)')}{/if}
        {#each files as file (file.path)}{@render row(file, file.path)}{/each}
      </tbody>
    </table>
  {/if}
  <p class="source muted">
    <span>
      {#if capSetBy}
        The cap of {cap} is set in <ShortPath path={capSetBy} />
      {:else}
        The cap of {cap} is Codex’s default.
      {/if}
    </span>
  </p>
</div>

<style>
  .chain {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 7px;
  }
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 8px;
    overflow-wrap: anywhere;
  }
  .room {
    font-size: var(--size-note);
  }
  .lost {
    color: var(--danger);
    font-weight: 500;
  }
  table {
    width: calc(100% + 12px);
    margin: 0 -6px;
    border-collapse: collapse;
    font-size: var(--size-note);
  }
  thead,
  .source {
    font-size: var(--size-small);
  }
  th,
  td {
    padding: 4px 6px;
    border-bottom: var(--hairline);
    font-weight: 400;
    text-align: end;
  }
  th:first-child {
    width: 100%;
    text-align: start;
    white-space: normal;
  }
  tbody tr {
    position: relative;
  }
  tbody tr:hover {
    background: var(--bg-hover);
  }
  tbody tr.shown {
    background: var(--bg-selected);
  }
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    overflow-wrap: anywhere;
  }
  /* A long path wraps at its slashes. */
  .step {
    display: inline-block;
  }
  button::after {
    content: '';
    position: absolute;
    inset: 0;
  }
</style>
