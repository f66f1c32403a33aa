<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import ListFilter from '@lucide/svelte/icons/list-filter'
  import SearchX from '@lucide/svelte/icons/search-x'
  import type { Audit } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import { formatNumber } from '../shared/format.ts'
  import SearchField from '../shared/SearchField.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import VirtualList from '../shared/VirtualList.svelte'
  import type { AuditStore } from './audit-store.svelte.ts'
  import { findingKey, flatRow, folderName, losesText, treeRows } from './folders.ts'
  import FolderTree from './FolderTree.svelte'
  import Sign from './Sign.svelte'
  import { RULE_TITLES, SEVERITIES } from './vocabulary.ts'

  const MAX_QUERY_LENGTH = 4096

  const { audit, store }: { audit: Audit; store: AuditStore } = $props()
  let query = $state('')
  let onlyProblems = $state(false)

  const typed = $derived(query.trim().replace(/(?<=.)\/$/, ''))
  const matches = (text: string) => text.toLowerCase().includes(typed.toLowerCase())
  const problems = $derived(audit.findings.filter(({ severity }) => severity !== 'note'))
  const findings = $derived(
    (onlyProblems ? problems : audit.findings).filter(({ rule, path }) =>
      matches(`${RULE_TITLES[rule]} ${path}`),
    ),
  )
  const tree = $derived(treeRows(audit))
  const rows = $derived.by(() => {
    if (typed === '' && !onlyProblems) return tree
    const troubled = new Set(problems.map(({ folder }) => folder))
    const found = tree
      .filter(
        ({ path, folder }) => !onlyProblems || troubled.has(path) || (folder && losesText(folder)),
      )
      .map(({ path, folder }) => flatRow(path, folderName(path, audit.root), folder))
      .filter(({ name, path }) => matches(name) || path === typed)
    const isListed = typed === '' || found.some(({ path }) => path === typed)
    return isListed ? found : [...found, flatRow(typed, typed, null)]
  })

  function chooseFirst(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.isComposing) return
    const row = rows.find(({ path }) => path === typed && path.includes('/')) ?? rows[0]
    if (store.list === 'folders' && row) store.showFolder(row.path)
    if (store.list === 'findings' && findings[0]) store.showFinding(findings[0])
  }
</script>

<div class="toolbar">
  <Segmented
    label="List"
    options={{ folders: 'Folders', findings: `Findings ${formatNumber(audit.findings.length)}` }}
    value={store.list}
    onchange={(list) => (store.list = list)}
  />
  <Button
    variant="quiet"
    icon={ListFilter}
    label="Only problems"
    aria-pressed={onlyProblems}
    onclick={() => (onlyProblems = !onlyProblems)}
  >
    <span class="wide">Only problems</span>
  </Button>
  <SearchField
    bind:value={query}
    aria-label="Search"
    placeholder={store.list === 'folders' ? 'Search, or type any folder' : 'Search the findings'}
    maxlength={MAX_QUERY_LENGTH}
    onkeydown={chooseFirst}
  />
</div>

<!-- New results start from their top. -->
{#key typed}
  {#if store.list === 'folders' && rows.length > 0}
    <FolderTree {rows} selected={store.folder} onselect={(path) => store.showFolder(path)} />
  {:else if store.list === 'findings' && findings.length > 0}
    <VirtualList
      label="Findings"
      items={findings}
      rowHeight={48}
      keyOf={findingKey}
      selectedKey={store.finding && findingKey(store.finding)}
      onselect={(finding) => store.showFinding(finding)}
    >
      {#snippet row({ rule, severity, path, line })}
        <Sign look={SEVERITIES[severity]} />
        <span class="finding">
          <span class="title truncate">{RULE_TITLES[rule]}</span>
          <code class="muted truncate">{path}{line === null ? '' : `:${line}`}</code>
        </span>
      {/snippet}
    </VirtualList>
  {:else if typed !== ''}
    <EmptyState icon={SearchX} title="No matches">Try part of a path or a title.</EmptyState>
  {:else}
    <EmptyState icon={CircleCheck} title="No problems">Nothing here is cut or skipped.</EmptyState>
  {/if}
{/key}

<style>
  .toolbar {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 6px 4px;
    padding: 9px 10px 8px var(--gutter);
    border-bottom: var(--hairline);
  }
  .finding {
    display: grid;
    min-width: 0;
  }
  .title {
    font-weight: 500;
  }
  code {
    font-size: var(--size-small);
  }
  @container (width < 310px) {
    .wide {
      display: none;
    }
  }
</style>
