<script lang="ts">
  import { MODIFIER_LABEL, shortcutKey } from '../shared/keyboard.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { keyOfView, VIEW_GROUPS, VIEW_IDS, VIEWS } from './views.ts'

  const { navigation, stack } = getWorkspace()

  function openByKey(event: KeyboardEvent) {
    const pressed = shortcutKey(event)
    const id = pressed && VIEW_IDS.find((id) => keyOfView(id) === pressed)
    if (!id) return
    event.preventDefault()
    navigation.open(id)
  }
</script>

<svelte:window onkeydown={openByKey} />

<nav aria-label="Views">
  <div class="brand">
    <span class="logo">
      <i data-family="tools"></i><i data-family="base"></i><i data-family="skills"></i>
    </span>
    <strong class="wide">Prompt Layers</strong>
  </div>
  {#each Object.entries(VIEW_GROUPS) as [group, ids] (group)}
    <div role="group" aria-label={group}>
      {#each ids as id (id)}
        {const { name, icon: Icon } = $derived(VIEWS[id])}
        {const key = $derived(keyOfView(id))}
        {const shortcut = $derived(key && MODIFIER_LABEL + key)}
        <button
          type="button"
          aria-label={name}
          aria-current={navigation.view === id ? 'page' : undefined}
          title={shortcut ? `${name} (${shortcut})` : name}
          onclick={() => navigation.open(id)}
        >
          <Icon />
          <span class="wide">{name}</span>
          <kbd class="wide muted" aria-hidden="true" data-keys={shortcut}></kbd>
        </button>
      {/each}
    </div>
  {/each}
  {#if stack.value?.codex || stack.value?.problem?.code === 'codex-missing'}
    <p class="wide muted truncate" title={stack.value.codex?.path}>
      {stack.value.codex ? `Codex ${stack.value.codex.version}` : 'No Codex'}
    </p>
  {/if}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-row: 1 / -1;
    width: 188px;
    padding: 0 8px 12px;
    overflow: hidden auto;
    border-right: var(--hairline);
    background: var(--bg-subtle);
    user-select: none;
  }
  .brand,
  button {
    display: flex;
    align-items: center;
    gap: 9px;
    padding: 0 9px;
  }
  .brand {
    flex: none;
    height: var(--bar-height);
  }
  [role='group'] {
    display: grid;
    gap: 2px;
    margin-bottom: 10px;
  }
  [role='group']::before {
    content: attr(aria-label) / '';
    padding: 4px 9px 2px;
    color: var(--text-muted);
    font-size: var(--size-small);
    font-weight: 500;
  }
  .logo {
    display: grid;
    flex: none;
    gap: 2px;
    width: 15px;
  }
  i {
    height: 4px;
    border-radius: 1.5px;
    background: var(--family);
  }
  i:nth-child(2) {
    width: 75%;
  }
  i:nth-child(3) {
    width: 45%;
  }
  button {
    height: 31px;
    border-radius: var(--radius);
    color: var(--text-soft);
    font-weight: 500;
  }
  button:hover {
    background: var(--bg-hover);
  }
  button[aria-current] {
    background: var(--bg-active);
    color: var(--text);
  }
  button[aria-current] > :global(svg) {
    color: var(--accent-text);
  }
  kbd {
    margin-left: auto;
    font: var(--size-small) var(--font);
    visibility: hidden;
  }
  /* Drawn, not written, so that the button's visible text stays its name. */
  kbd::after {
    content: attr(data-keys);
  }
  button:is(:hover, :focus-visible) kbd {
    visibility: visible;
  }
  p {
    margin-top: auto;
    padding: 0 9px;
    font-size: var(--size-note);
  }
  @media (width < 1100px) {
    nav {
      width: 50px;
    }
    .wide {
      display: none;
    }
    [role='group'] {
      margin-bottom: 7px;
    }
    [role='group']::before {
      content: '';
      margin: -1px 6px 5px;
      padding: 0;
      border-top: var(--hairline);
    }
  }
</style>
