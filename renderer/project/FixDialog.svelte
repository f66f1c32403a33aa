<script lang="ts">
  import type { AuditFix, FixOutcome, Reply, Target } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import ChangePreview from '../shared/ChangePreview.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { fixLabel } from './vocabulary.ts'

  interface Props {
    fix: AuditFix
    target: Target
    reload: () => Promise<void>
    onclose: () => void
  }

  const { fix, target, reload, onclose }: Props = $props()
  const { api } = getWorkspace()
  const preview = new Resource<FixOutcome>()
  let chosen = $state<FixOutcome['scope']>()
  const scope = $derived(chosen ?? preview.value?.scope ?? 'user')

  function send(dryRun: boolean): Promise<Reply<FixOutcome>> {
    const request = api.call('audit.fix', { target, fix, scope: chosen, dryRun })
    if (dryRun) void preview.load(request)
    return request
  }
</script>

<ChangePreview title={fixLabel(fix)} {send} {reload} {onclose}>
  <p>
    {#if fix.kind === 'raise-cap'}
      That many bytes let the whole chain arrive.
    {:else}
      Codex then reads {fix.name} in every folder that has no AGENTS.md.
    {/if}
    The cost below is paid in each request of a session that starts in
    {#if fix.folder === '.'}the root{:else}<code>{fix.folder}</code>{/if}.
  </p>
  <div>
    <Segmented
      label="Where to write it"
      options={{ user: 'Your config', project: 'Project config' }}
      value={scope}
      onchange={(value) => (chosen = value)}
    />
  </div>
  {#if preview.value && preview.value.remarks.length > 0}
    {const { takesEffect, remarks } = $derived(preview.value)}
    <Banner tone={takesEffect ? 'info' : 'warning'}>
      {#each remarks as remark (remark)}<p>{remark}</p>{/each}
    </Banner>
  {/if}
</ChangePreview>
