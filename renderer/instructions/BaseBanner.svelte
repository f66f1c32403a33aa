<script lang="ts">
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { OWN_BASE } from './instructions.svelte.ts'

  /** Without `onimport`, this is outside the picker and speaks only of a missing file. */
  const { onimport }: { onimport?: (id: string) => void } = $props()
  const { instructions } = getWorkspace()
  const choice = $derived(instructions.bases.value?.choice)
  let isImporting = $state(false)
</script>

{#if choice?.kind === 'missing'}
  <Banner tone="danger" title="The chosen variant is gone, so Codex cannot start">
    <p><code>model_instructions_file</code> points at <ShortPath path={choice.path} />.</p>
    {#snippet actions()}
      <Button onclick={() => instructions.useBase(OWN_BASE)}>Use Codex’s own</Button>
    {/snippet}
  </Banner>
{:else if onimport && choice?.kind === 'foreign'}
  <Banner tone="warning" title="Something else already replaces the base prompt">
    <p>
      <code>model_instructions_file</code> points at a file that is not a variant, so it is left alone.
      Import that file, or remove the key yourself to start from the default.
    </p>
    <FilePath path={choice.path} />
    {#snippet actions()}
      <Button onclick={() => (isImporting = true)}>Import it as a variant…</Button>
    {/snippet}
  </Banner>
{:else if onimport && choice?.kind === 'unreadable'}
  <Banner tone="danger" title="The choice of base prompt could not be read">
    <p>{choice.explanation}</p>
  </Banner>
{/if}

{#if isImporting && onimport}
  {#await import('./BaseImport.svelte') then { default: BaseImport }}
    <BaseImport {onimport} onclose={() => (isImporting = false)} />
  {/await}
{/if}
