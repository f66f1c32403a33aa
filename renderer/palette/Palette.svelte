<script lang="ts">
  import SearchIcon from '@lucide/svelte/icons/search'
  import { flushSync } from 'svelte'
  import Button from '../shared/Button.svelte'
  import { MODIFIER_LABEL, shortcutKey } from '../shared/keyboard.ts'
  import { Search } from './search.svelte.ts'

  // The field is in the first bundle, so that it has every key while the commands still load.
  const id = $props.id()
  let search = $state.raw<Search | null>(null)
  let dialog = $state<HTMLDialogElement>()

  function open() {
    flushSync(() => (search = new Search(close)))
  }

  function close() {
    // Closing, unlike removing, gives the focus back.
    dialog?.close()
    flushSync(() => (search = null))
  }

  function openByKey(event: KeyboardEvent) {
    if (event.isComposing || event.defaultPrevented || shortcutKey(event) !== 'k') return
    event.preventDefault()
    open()
  }
</script>

<svelte:window onkeydown={openByKey} />

<Button
  aria-haspopup="dialog"
  aria-keyshortcuts="Control+K Meta+K"
  icon={SearchIcon}
  onclick={open}
  variant="quiet"
>
  Commands<kbd class="muted" aria-hidden="true" data-keys="{MODIFIER_LABEL}K"></kbd>
</Button>

{#if search}
  {const asked = $derived(search)}
  <dialog
    bind:this={dialog}
    aria-label="Command palette"
    closedby="any"
    onclose={({ target }) => target === dialog && close()}
    {@attach (element) => element.showModal()}
  >
    <label>
      <SearchIcon />
      <input
        role="combobox"
        aria-label="Command"
        aria-autocomplete="list"
        aria-controls={id}
        aria-expanded={asked.activeId !== undefined}
        aria-activedescendant={asked.activeId}
        placeholder="Go to a view, flip a switch, use a setup, open a project"
        autocomplete="off"
        spellcheck="false"
        maxlength="200"
        bind:value={() => asked.query, (query) => asked.type(query)}
        onkeydown={(event) => asked.press(event)}
      />
    </label>
    {#await import('./Commands.svelte') then { default: Commands }}
      <Commands {id} search={asked} />
    {:catch}
      <p role="alert">The commands could not be loaded. Reload the page.</p>
    {/await}
  </dialog>
{/if}

<style>
  kbd {
    padding: 0 5px;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    font: var(--size-small) / 17px var(--font);
  }
  /* Drawn, not written, so that the button's visible text stays its name. */
  kbd::after {
    content: attr(data-keys);
  }
  dialog {
    width: 600px;
    margin-top: min(12vh, 96px);
  }
  label {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 0 16px;
    color: var(--text-muted);
  }
  input {
    flex: 1;
    height: 48px;
    outline: none;
    color: var(--text);
    font-size: var(--size-title);
  }
  p {
    padding: 0 16px 16px;
    color: var(--danger);
  }
</style>
