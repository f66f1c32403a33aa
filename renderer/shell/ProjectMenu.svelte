<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder'
  import FolderOpen from '@lucide/svelte/icons/folder-open'
  import House from '@lucide/svelte/icons/house'
  import type { Outputs } from '../../main/api/types.ts'
  import { baseName } from '../shared/format.ts'
  import MenuItem from '../shared/MenuItem.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { onpick }: { onpick: (project: string | null) => void } = $props()
  const workspace = getWorkspace()
  const { api, settings, stack } = workspace
  const suggestions = new Resource<Outputs['folder.suggest']>()
  let typed = $state('')
  let refusal = $state('')

  const completions = $derived(typed === '' ? [] : (suggestions.value?.completions ?? []))

  function type(text: string) {
    typed = text
    refusal = ''
    void suggestions.load(api.call('folder.suggest', { typed }))
  }

  function complete(event: KeyboardEvent) {
    const [first] = completions
    if (event.key !== 'Tab' || event.shiftKey || first === undefined || first === typed) return
    event.preventDefault()
    type(first)
  }

  async function open(path: string) {
    const reply = await api.call('folder.suggest', { typed: path })
    if (!reply.ok) refusal = reply.error.message
    else if (reply.value.folder === null) refusal = `There is no folder at ${path}.`
    else onpick(reply.value.folder)
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (typed !== '') void open(typed)
  }

  async function choose() {
    const reply = await api.call('folder.choose', {})
    if (!reply.ok) refusal = reply.error.message
    else if (reply.value !== null) onpick(reply.value)
  }
</script>

{#snippet folders(paths: readonly string[])}
  {#each paths as path (path)}
    <MenuItem
      icon={Folder}
      label={baseName(path)}
      hint={workspace.shortPath(path)}
      isCurrent={path === stack.target.project}
      onclick={() => open(path)}
    />
  {/each}
{/snippet}

<form onsubmit={submit}>
  <input
    class="field"
    aria-label="Folder path"
    placeholder="Type a path: Tab completes, Enter opens"
    spellcheck="false"
    autocomplete="off"
    bind:value={() => typed, type}
    onkeydown={complete}
  />
  {#if refusal}<p role="alert">{refusal}</p>{/if}
  {#if typed === ''}
    <MenuItem
      icon={House}
      label="Global home"
      hint="No project"
      isCurrent={stack.target.project === null}
      onclick={() => onpick(null)}
    />
    {@render folders(settings.value?.recentProjects ?? [])}
  {:else}
    {@render folders(completions)}
  {/if}
  {#if settings.value?.isDesktop}
    <hr />
    <MenuItem icon={FolderOpen} label="Choose a folder…" onclick={choose} />
  {/if}
</form>

<style>
  form {
    width: 420px;
  }
  input {
    width: 100%;
    margin-bottom: 5px;
  }
  p {
    padding: 2px 8px 6px;
    color: var(--danger);
    overflow-wrap: anywhere;
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line-strong);
  }
</style>
