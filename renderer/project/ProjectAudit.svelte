<script lang="ts">
  import FilePlus from '@lucide/svelte/icons/file-plus'
  import FolderTree from '@lucide/svelte/icons/folder-tree'
  import RefreshCw from '@lucide/svelte/icons/refresh-cw'
  import { onMount, untrack } from 'svelte'
  import type { AuditFix, Target } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import FailedView from '../shared/FailedView.svelte'
  import { baseName, formatCount } from '../shared/format.ts'
  import Later from '../shared/Later.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { AuditStore } from './audit-store.svelte.ts'
  import AuditLists from './AuditLists.svelte'
  import FixDialog from './FixDialog.svelte'
  import FolderPane from './FolderPane.svelte'
  import Headline from './Headline.svelte'
  import ReportMenu from './ReportMenu.svelte'
  import Treemap from './Treemap.svelte'

  const { target }: { target: Target } = $props()
  const { api, stack } = getWorkspace()
  const store = untrack(() => new AuditStore(api, target))
  let fix = $state.raw<AuditFix | null>(null)

  const audit = $derived(store.value)
  const hasFiles = $derived(audit?.folders.some(({ files }) => files.length > 0))
  const finding = $derived(store.list === 'findings' ? store.finding : undefined)
  const folder = $derived(finding?.folder ?? store.folder)

  onMount(() => store.start())

  function closeFix() {
    fix = null
    // A fix takes away its own finding, and with it the button that had the focus.
    if (document.activeElement?.matches('body, dialog *'))
      document.querySelector<HTMLElement>('main section[tabindex]')?.focus()
  }
</script>

{#if store.error}
  <FailedView
    icon={FolderTree}
    title="The project could not be audited"
    problem={store.error}
    onretry={() => store.read()}
  />
{:else}
  <ViewHeader>
    {#snippet headline()}
      {#if audit}
        <Headline {audit} />
      {:else}
        Scanning {baseName(target.project ?? '')}…
      {/if}
    {/snippet}
    {#snippet detail()}
      {#if store.isLoading && (!audit || store.scannedFolders > 0)}
        <span class="figure" role="status">
          {formatCount(store.scannedFolders, 'folder')} scanned so far
        </span>
      {:else if audit}
        {formatCount(audit.scanned.files, 'file')} in {formatCount(audit.scanned.folders, 'folder')}
        scanned · {formatCount(audit.findings.length, 'finding')} · predicted from Codex’s rules
        {#if stack.value?.problem?.code === 'codex-missing'}
          · no Codex was found to confirm it
        {:else if stack.value?.problem?.code === 'codex-unsupported'}
          · your Codex is too old to confirm it, and may differ
        {/if}
      {/if}
    {/snippet}
    {#snippet actions()}
      {#if audit}<ReportMenu {target} />{/if}
      <Button icon={RefreshCw} label="Scan again" onclick={() => store.read()} />
    {/snippet}
    {#if audit && hasFiles}
      <Treemap {audit} selected={folder} onselect={(path) => store.showFolder(path)} />
    {/if}
  </ViewHeader>

  {#if audit && (hasFiles || audit.findings.length > 0)}
    <SplitView share={33}>
      {#snippet list()}<Later><AuditLists {audit} {store} /></Later>{/snippet}
      {#snippet pane()}
        <FolderPane {audit} {target} {folder} {finding} onfix={(chosen) => (fix = chosen)} />
      {/snippet}
    </SplitView>
  {:else if audit}
    <EmptyState icon={FilePlus} title="No instruction files">
      <p>
        Put an <code>AGENTS.md</code> in <ShortPath path={audit.root} /> and it appears here. Codex reads
        one from each folder between the root and where a session starts.
      </p>
      {#if audit.global?.deliveredBytes}
        <p>Your global file is still sent: {formatCount(audit.global.deliveredBytes, 'byte')}.</p>
      {/if}
    </EmptyState>
  {:else}
    <Skeleton label="Scanning the project" />
  {/if}
{/if}

{#if fix}
  <FixDialog {fix} {target} reload={() => store.read()} onclose={closeFix} />
{/if}
