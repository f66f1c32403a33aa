<script lang="ts">
  import FolderTree from '@lucide/svelte/icons/folder-tree'
  import EmptyState from '../shared/EmptyState.svelte'
  import ProjectPicker from '../shell/ProjectPicker.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ProjectAudit from './ProjectAudit.svelte'

  const { stack } = getWorkspace()
</script>

{#if stack.target.project === null}
  <h1 class="visually-hidden">Project</h1>
  <EmptyState icon={FolderTree} title="Choose a project">
    Codex cuts and skips AGENTS.md files without a word. Pick a repository to see what arrives in
    each of its folders. Nothing in it is run or changed.
    {#snippet actions()}<ProjectPicker />{/snippet}
  </EmptyState>
{:else}
  {#key stack.target}<ProjectAudit target={stack.target} />{/key}
{/if}
