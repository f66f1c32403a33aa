<script lang="ts">
  interface Props {
    id?: string
    label: string
    isOn: boolean
    onchange: (isOn: boolean) => void
  }

  const { id, label, isOn, onchange }: Props = $props()
  let clicks = 0

  function flip({ detail }: MouseEvent) {
    // When a row moves away under a double click, the second click lands on its neighbour.
    if (detail > clicks + 1) return
    clicks = detail
    onchange(!isOn)
  }
</script>

<button {id} type="button" role="switch" aria-checked={isOn} aria-label={label} onclick={flip}
></button>

<style>
  button {
    position: relative;
    flex: none;
    width: 34px;
    height: 24px;
    border-radius: 12px;
    outline-offset: -1px;
  }
  button::before,
  button::after {
    content: '';
    position: absolute;
    border: 1px solid transparent;
    border-radius: 9px;
    transition:
      translate var(--quick),
      background-color var(--quick);
  }
  button::before {
    inset: 3px 2px;
    background: var(--track);
  }
  button::after {
    top: 5px;
    left: 4px;
    width: 14px;
    height: 14px;
    background: var(--on-accent);
  }
  [aria-checked='true']::before {
    background: var(--accent);
  }
  [aria-checked='true']::after {
    translate: 12px;
  }
</style>
