<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import Folder from '@lucide/svelte/icons/folder'
  import House from '@lucide/svelte/icons/house'
  import Button from '../shared/Button.svelte'
  import { baseName } from '../shared/format.ts'
  import Popover from '../shared/Popover.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ProjectMenu from './ProjectMenu.svelte'

  const workspace = getWorkspace()
  const { project } = $derived(workspace.stack.target)
  const name = $derived(project === null ? 'Global home' : baseName(project))
</script>

<Popover label="Choose a project">
  {#snippet trigger(opens)}
    <Button
      {...opens}
      variant="quiet"
      icon={project === null ? House : Folder}
      aria-label="Project: {name}"
      title={project}
    >
      <span class="truncate">{name}</span>
      <ChevronDown />
    </Button>
  {/snippet}
  {#snippet children(close)}
    <ProjectMenu
      onpick={(project) => {
        close()
        void workspace.retarget({ project })
      }}
    />
  {/snippet}
</Popover>

<style>
  span {
    max-width: min(220px, 16vw);
    color: var(--text);
    font-weight: 600;
  }
</style>
