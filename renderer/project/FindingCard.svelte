<script lang="ts">
  import type { AuditFinding, AuditFix, Target } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { openFile } from './open-file.ts'
  import Sign from './Sign.svelte'
  import { fixLabel, RULE_TITLES, SEVERITIES } from './vocabulary.ts'

  interface Props {
    finding: AuditFinding
    target: Target
    onfix: (fix: AuditFix) => void
  }

  const { finding, target, onfix }: Props = $props()
  const workspace = getWorkspace()
  const { rule, severity, message, fixes, path, line, column } = $derived(finding)

  const open = () =>
    openFile(workspace, { target, path, line: line ?? undefined, column: column ?? undefined })
</script>

<article>
  <h3><Sign look={SEVERITIES[severity]} />{RULE_TITLES[rule]}</h3>
  <p>{message}</p>
  <div>
    {#each fixes as fix, index (index)}
      <Button
        variant={index === 0 && severity === 'error' ? 'primary' : 'default'}
        onclick={() => onfix(fix)}
      >
        {fixLabel(fix)}…
      </Button>
    {/each}
    <Button onclick={open}>{rule === 'cut' ? 'Open at the cut' : 'Open the file'}</Button>
  </div>
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    padding: 10px 12px 12px;
    border: var(--hairline);
    border-radius: 8px;
    background: var(--bg-subtle);
  }
  h3,
  div {
    display: flex;
    align-items: center;
    gap: 7px;
  }
  p {
    color: var(--text-soft);
    overflow-wrap: anywhere;
  }
  div {
    flex-wrap: wrap;
    margin-top: 4px;
  }
</style>
