<script lang="ts">
  import FolderTree from '@lucide/svelte/icons/folder-tree'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Popover from '../shared/Popover.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import ProjectMenu from '../shell/ProjectMenu.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ProjectAudit from './ProjectAudit.svelte'

  const workspace = getWorkspace()
  const { stack } = workspace
</script>

{#if stack.target.project === null}
  <ViewHeader>
    {#snippet headline()}Project{/snippet}
    {#snippet detail()}Which instructions reach Codex, folder by folder.{/snippet}
  </ViewHeader>
  <EmptyState icon={FolderTree} title="No project is open">
    Codex cuts and skips AGENTS.md files without a word. Pick a repository to see what arrives in
    each of its folders.
    {#snippet actions()}
      <Popover label="Choose a project">
        {#snippet trigger(opens)}<Button {...opens} variant="primary">
            Choose a project…
          </Button>{/snippet}
        <ProjectMenu onpick={(project) => workspace.retarget({ project })} />
      </Popover>
    {/snippet}
  </EmptyState>
{:else}
  {#key stack.target}<ProjectAudit target={stack.target} />{/key}
{/if}
