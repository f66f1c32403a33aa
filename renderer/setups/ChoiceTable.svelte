<script lang="ts" generics="Row extends Omit<Choice, 'value'>">
  import type { Choice } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { KIND_NAMES, UNSET } from './vocabulary.ts'

  interface Props {
    title: string
    rows: readonly Row[]
    /** Each column's heading, and the value that it shows. */
    columns: readonly (readonly [string, (row: Row) => string | null])[]
  }

  const { title, rows, columns }: Props = $props()
</script>

<table aria-label={title}>
  <thead>
    <tr>
      <th scope="col">{title}</th>
      {#each columns as [heading], index (index)}
        <th scope="col" class="value muted truncate" title={heading}>{heading}</th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row, index (index)}
      <tr>
        <th scope="row">
          {row.name}
          {#if row.changesSafety}<Badge tone="warning">safety</Badge>{/if}
          <small class="muted truncate" title={row.key}>
            {#if row.key}<code>
                {row.key}
              </code>{:else if KIND_NAMES[row.kind] !== row.name}{KIND_NAMES[row.kind]}{/if}
          </small>
        </th>
        {#each columns as [, valueOf], index (index)}
          <td class={{ muted: valueOf(row) === null }}>{valueOf(row) ?? UNSET[row.kind]}</td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
    color: var(--text);
    overflow-wrap: anywhere;
  }
  th,
  td {
    padding: 5px 0;
    border-bottom: var(--hairline);
    text-align: start;
  }
  thead th {
    font-weight: 600;
  }
  tbody th {
    font-weight: 400;
  }
  .value,
  td {
    width: 27%;
    padding-left: 12px;
  }
  thead .value {
    font-size: var(--size-note);
    font-weight: 400;
  }
  small {
    display: block;
    font-size: var(--size-note);
  }
</style>
