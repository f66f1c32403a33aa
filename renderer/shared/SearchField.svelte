<script lang="ts">
  import Search from '@lucide/svelte/icons/search'
  import type { Snippet } from 'svelte'
  import type { HTMLInputAttributes } from 'svelte/elements'
  import { findShortcut, MODIFIER_LABEL } from './keyboard.ts'

  /** A view's search, which Ctrl+F goes to. */
  interface Props extends HTMLInputAttributes {
    value: string
    /** Shown after the text, inside the field. */
    children?: Snippet
  }

  let { value = $bindable(), children, ...rest }: Props = $props()
</script>

<div class="field" role="search">
  <Search />
  <input {@attach findShortcut} bind:value type="search" spellcheck="false" {...rest} />
  {@render children?.()}
  {#if value === ''}<kbd>{MODIFIER_LABEL}F</kbd>{/if}
</div>

<style>
  div {
    display: flex;
    flex: 1 1 100%;
    align-items: center;
    padding: 0 1px 0 8px;
    color: var(--text-muted);
  }
  div > :global(*) {
    --control-height: 24px;
  }
  div:has(input:focus-visible) {
    outline: 2px solid var(--accent-text);
  }
  input {
    flex: 1;
    min-width: 0;
    height: 100%;
    padding: 0 6px;
    outline: none;
    color: var(--text);
    text-overflow: ellipsis;
  }
  input::-webkit-search-cancel-button {
    display: none;
  }
  kbd {
    margin-right: 7px;
    font: var(--size-small) var(--font);
  }
  @container (width < 310px) {
    kbd {
      display: none;
    }
  }
</style>
