<script lang="ts" generics="Value extends string">
  interface Props {
    label: string
    options: Record<Value, string>
    value: Value
    onchange: (value: Value) => void
  }

  const { label, options, value, onchange }: Props = $props()
  const name = $props.id()
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- ESLint cannot see the generic.
  const values = $derived(Object.keys(options) as Value[])

  /** The choice can change while the focus is here, as when a dialog learns its default. */
  function followChoice(group: HTMLElement) {
    if (value && group.matches(':focus-within'))
      group.querySelector<HTMLElement>(':checked')?.focus()
  }
</script>

<div role="radiogroup" aria-label={label} {@attach followChoice}>
  {#each values as option (option)}
    <label>
      <input type="radio" {name} checked={option === value} onchange={() => onchange(option)} />
      {options[option]}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: var(--control-height);
    padding: 2px;
    border-radius: 7px;
    background: var(--bg-hover);
  }
  label {
    position: relative;
    display: flex;
    align-items: center;
    padding: 0 9px;
    border: 1px solid transparent;
    border-radius: 5px;
    color: var(--text-muted);
    font-size: var(--size-note);
    font-weight: 500;
  }
  label:has(:checked) {
    border-color: var(--line-strong);
    background: var(--bg-raised);
    color: var(--text);
  }
  input {
    position: absolute;
    inset: -1px;
    width: auto;
    height: auto;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
</style>
