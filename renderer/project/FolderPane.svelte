<script lang="ts">
  import BadgeCheck from '@lucide/svelte/icons/badge-check'
  import { tick } from 'svelte'
  import type {
    Audit,
    AuditFinding,
    AuditFix,
    Confirmation,
    FolderDetail,
    Target,
  } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Button from '../shared/Button.svelte'
  import Pane from '../shared/Pane.svelte'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Chain from './Chain.svelte'
  import ConfirmationNote from './ConfirmationNote.svelte'
  import FileText from './FileText.svelte'
  import FindingCard from './FindingCard.svelte'
  import { findingKey, folderName, losesText, ownFile } from './folders.ts'
  import Sign from './Sign.svelte'
  import { DELIVERIES } from './vocabulary.ts'

  interface Props {
    audit: Audit
    target: Target
    folder: string
    /** The finding that led here. Without one, the pane shows all of the folder's. */
    finding: AuditFinding | undefined
    onfix: (fix: AuditFix) => void
  }

  const MAX_CARDS = 20

  const { audit, target, folder, finding, onfix }: Props = $props()
  const { api } = getWorkspace()
  const reading = new Resource<FolderDetail>()
  let check = $state.raw(new Resource<Confirmation>())
  let textBox = $state<HTMLElement>()
  let picked = $derived(finding?.path ?? folder)

  const detail = $derived(reading.value)
  const files = $derived(detail ? [...(detail.global ? [detail.global] : []), ...detail.files] : [])
  const own = $derived(detail && ownFile(detail))
  /** What matters most here: the folder's own loss, else one that it inherits. */
  const mainPath = $derived(
    (own && losesText(own) ? own : (files.find(losesText) ?? files.at(-1)))?.path,
  )
  const file = $derived(
    files.find(({ path }) => path === picked) ?? files.find(({ path }) => path === mainPath),
  )
  const findings = $derived.by(() => {
    if (finding) return [finding]
    // A file's finding names only one of the folders that get the file.
    const isAboutMain = ({ path, severity }: AuditFinding) =>
      path === mainPath && (path === own?.path || severity === 'error')
    return audit.findings
      .filter((other) => other.folder === detail?.path || isAboutMain(other))
      .sort((a, b) => Number(isAboutMain(b)) - Number(isAboutMain(a)))
  })
  const [first, ...others] = $derived(findings.slice(0, MAX_CARDS))

  $effect(() => {
    // A new audit means that files changed, which outdates the chain and Codex's word on it.
    void audit
    check = new Resource()
    if (folder !== '') void reading.load(api.call('audit.folder', { target, folder }))
  })

  async function show(path: string) {
    picked = path
    await tick()
    textBox?.scrollIntoView({ block: 'nearest' })
  }

  function confirm() {
    if (!check.isLoading) void check.load(api.call('audit.confirm', { target, folder }))
  }
</script>

<Pane label="Selected folder">
  {#snippet title()}
    {#if detail}<Sign look={DELIVERIES[detail.status]} />{/if}
    <span class="truncate">{folderName(detail?.path ?? folder, audit.root)}</span>
  {/snippet}
  {#snippet actions()}
    {#if detail}
      {#if check.value?.agrees === false}<Badge tone="warning">differs</Badge>{:else}<Badge
          tone={check.value ? 'good' : 'neutral'}
        >
          {(check.value ?? detail).source}
        </Badge>{/if}
      <Button icon={BadgeCheck} aria-busy={check.isLoading} onclick={confirm}>
        {check.isLoading ? 'Asking Codex…' : 'Confirm with Codex'}
      </Button>
    {/if}
  {/snippet}
  {#if detail}
    <div class={['columns', { split: file }]} aria-busy={reading.isLoading}>
      <div class="about">
        {#if check.error}<ProblemBanner problem={check.error} />{/if}
        {#if check.value}<ConfirmationNote confirmation={check.value} />{/if}
        {#if first}<FindingCard finding={first} {target} {onfix} />{/if}
        <Chain
          {detail}
          files={check.value?.agrees === false ? check.value.files : detail.files}
          shown={file?.path}
          onshow={show}
        />
      </div>
      {#if file}<div class="text" bind:this={textBox}><FileText {file} {target} /></div>{/if}
      {#if others.length > 0}
        <div class="about more">
          {#each others as other (findingKey(other))}
            <FindingCard finding={other} {target} {onfix} />
          {/each}
          {#if findings.length > MAX_CARDS}<p class="muted">The rest are under Findings.</p>{/if}
        </div>
      {/if}
    </div>
  {:else if reading.error}
    <div class="about">
      {#if finding}<FindingCard {finding} {target} {onfix} />{/if}
      <ProblemBanner problem={reading.error} />
    </div>
  {:else}
    <Skeleton label="Reading the folder" />
  {/if}
</Pane>

<style>
  .columns {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
  }
  .about {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 14px;
    padding: 14px var(--gutter);
  }
  .text {
    display: flex;
    flex-direction: column;
    max-height: max(260px, 42vh);
    border-block: var(--hairline);
  }
  @container (width >= 700px) {
    .split {
      --gutter: 16px;
      flex: 1 0 auto;
      grid-template: auto 1fr / minmax(380px, 4fr) minmax(0, 5fr);
    }
    .split .about {
      padding-left: 24px;
    }
    .split .more {
      padding-top: 0;
    }
    .text {
      grid-area: 1 / 2 / 3;
      max-height: none;
      border-block: 0;
      border-left: var(--hairline);
      contain: size;
    }
  }
</style>
