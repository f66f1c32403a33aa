<script lang="ts">
  import type {
    AuditFix,
    FixOutcome,
    PromptChanged,
    Reply,
    Stack,
    Target,
  } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import ChangePreview from '../shared/ChangePreview.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { fixLabel } from './vocabulary.ts'

  interface Props {
    fix: AuditFix
    target: Target
    /** The target's own prompt. A fix is measured in its folder, so does not return this. */
    prompt: Stack
    reload: () => Promise<void>
    onclose: () => void
  }

  const { fix, target, prompt, reload, onclose }: Props = $props()
  const { api, stack } = getWorkspace()
  const preview = new Resource<FixOutcome>()
  let chosen = $state<FixOutcome['scope']>()
  const scope = $derived(chosen ?? preview.value?.scope ?? 'user')

  async function send(dryRun: boolean): Promise<Reply<PromptChanged>> {
    const request = api.call('audit.fix', { target, fix, scope: chosen, dryRun })
    await (dryRun ? preview.load(request) : request.then(() => stack.refresh()))
    const reply = await request
    if (!reply.ok) return reply
    const { cost } = reply.value
    const difference = cost && { ...cost, layers: [] }
    return { ok: true, value: { ...reply.value, difference, stack: prompt } }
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
