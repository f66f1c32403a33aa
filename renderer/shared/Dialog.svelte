<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    title: string
    /** Room for two texts side by side. */
    isWide?: boolean
    children: Snippet
    /** A submit button among these closes the dialog with its `value`. */
    actions: Snippet
    /** Gets that value, or the empty string after Escape. */
    onclose: (value: string) => void
  }

  const { title, isWide, children, actions, onclose }: Props = $props()
  const id = $props.id()
</script>

<dialog
  class={{ wide: isWide }}
  aria-labelledby={id}
  onclose={(event) => onclose(event.currentTarget.returnValue)}
  {@attach (dialog) => dialog.showModal()}
>
  <h2 {id}>{title}</h2>
  <div>{@render children()}</div>
  <form method="dialog">{@render actions()}</form>
</dialog>

<style>
  dialog {
    width: 520px;
  }
  .wide {
    width: 860px;
  }
  h2 {
    position: sticky;
    top: 0;
    z-index: 2;
    background: inherit;
    overflow-wrap: anywhere;
    padding: 18px 20px 6px;
    font-size: var(--size-title);
  }
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 3px 20px 18px;
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
  /* What takes the focus must not lie under the title or the buttons. */
  div :global(*) {
    scroll-margin: 52px 0 60px;
  }
  form {
    position: sticky;
    bottom: 0;
    display: flex;
    justify-content: end;
    gap: 8px;
    padding: 12px 20px;
    border-top: var(--hairline);
    background: inherit;
  }
</style>
