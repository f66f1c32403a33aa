<script lang="ts">
  import FileIcon from '@lucide/svelte/icons/file'
  import Plus from '@lucide/svelte/icons/plus'
  import Upload from '@lucide/svelte/icons/upload'
  import type { Preset } from '../../main/api/types.ts'
  import type { Opening } from '../editor/session.svelte.ts'
  import Button from '../shared/Button.svelte'
  import MenuItem from '../shared/MenuItem.svelte'
  import Popover from '../shared/Popover.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { importLayers } from './markdown-files.ts'

  const workspace = getWorkspace()
  const { api, instructions } = workspace
  const presets = new Resource<readonly Preset[]>()
  let picker: HTMLInputElement

  function readPresets() {
    if (!presets.value) void presets.load(api.call('layers.presets', {}))
  }

  function importPicked() {
    const files = [...(picker.files ?? [])]
    // Or choosing the same file again would not count as a change.
    picker.value = ''
    void importLayers(workspace, files)
  }
</script>

<Popover label="Add a layer" align="end">
  {#snippet trigger(opens)}
    <Button {...opens} id="add-layer" variant="primary" icon={Plus} onclick={readPresets}>
      Add layer
    </Button>
  {/snippet}
  {#snippet children(close)}
    {const begin = (opening: Opening) => {
      close()
      instructions.editLayer(opening)
    }}
    <div>
      <MenuItem
        icon={FileIcon}
        label="Blank layer"
        onclick={() => begin({ title: '', body: '' })}
      />
      <MenuItem
        icon={Upload}
        label="Import Markdown files…"
        onclick={() => {
          close()
          picker.click()
        }}
      />
      <p class="muted">{presets.error?.message ?? 'Start from a preset'}</p>
      {#each presets.value ?? [] as preset (preset.id)}
        <button type="button" onclick={() => begin(preset)}>
          <strong>{preset.title}</strong>
          <span>{preset.summary}</span>
          <small class="muted">Draws on: {preset.source}</small>
        </button>
      {/each}
    </div>
  {/snippet}
</Popover>
<input
  bind:this={picker}
  type="file"
  accept=".md,.markdown,.txt"
  multiple
  hidden
  onchange={importPicked}
/>

<style>
  div {
    width: 400px;
  }
  p {
    margin: 5px -5px 0;
    padding: 8px 13px 3px;
    border-top: var(--hairline);
    font-size: var(--size-small);
    font-weight: 600;
  }
  button {
    display: grid;
    width: 100%;
    padding: 5px 8px;
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  button:hover,
  button:focus-visible {
    background: var(--bg-active);
  }
  strong {
    font-weight: 500;
  }
  span {
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  small {
    font-size: var(--size-small);
  }
</style>
