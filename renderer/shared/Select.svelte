<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'

  interface Props {
    label: string
    /** What choosing nothing is called. */
    none: string
    options: readonly string[]
    nameOf?: (option: string) => string
    value: string | null
    onchange: (value: string | null) => void
  }

  const { label, none, options, nameOf = String, value, onchange }: Props = $props()
  const id = $props.id()
  const listed = $derived(value === null || options.includes(value) ? options : [value, ...options])
</script>

<div>
  <label class="muted" for={id}>{label}</label>
  <select {id} class="truncate" bind:value={() => value, onchange}>
    <option value={null}>{none}</option>
    {#each listed as option (option)}<option value={option}>{nameOf(option)}</option>{/each}
  </select>
  <ChevronDown />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    min-width: 0;
    padding-left: 8px;
    border-radius: var(--radius);
  }
  div:hover {
    background: var(--bg-active);
  }
  select {
    max-width: var(--select-width, 240px);
    height: var(--control-height);
    margin-left: 2px;
    padding: 0 25px 0 6px;
    border-radius: var(--radius);
    font-weight: 500;
    outline-offset: -2px;
    appearance: none;
    field-sizing: content;
    cursor: pointer;
  }
  option {
    background: var(--bg-raised);
  }
  div > :global(svg) {
    margin: 0 6px 0 -21px;
    color: var(--text-muted);
    pointer-events: none;
  }
</style>
