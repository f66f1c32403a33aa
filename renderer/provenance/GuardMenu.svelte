<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check'
  import type { Guard } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import ChangePreview from '../shared/ChangePreview.svelte'
  import CommandLine from '../shared/CommandLine.svelte'
  import Popover from '../shared/Popover.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  type Part = 'layer' | 'hook'

  const PRE_COMMIT = 'codex-layers provenance --staged --check'
  const TRUST = 'Codex runs it only after you trust it: type /hooks in Codex.'
  const PARTS = {
    layer: {
      name: 'Guard layer',
      about:
        'A custom layer that asks Codex to keep conversation and instructions out of your files.',
    },
    hook: {
      name: 'Guard hook',
      about: `It checks what Codex wrote, and is silent unless it finds something. ${TRUST}`,
    },
  }
  const STATES = {
    absent: { text: 'not added', tone: 'neutral', action: 'Add' },
    off: { text: 'off', tone: 'neutral', action: 'Turn on' },
    on: { text: 'on', tone: 'good', action: 'Turn off' },
    stale: { text: 'starts an app that is gone', tone: 'warning', action: 'Repair' },
    untrusted: { text: 'waits for your trust', tone: 'warning', action: 'Remove' },
    trusted: { text: 'trusted', tone: 'good', action: 'Remove' },
  } as const

  const { api, stack } = getWorkspace()
  const guard = new Resource<Guard>()
  let change = $state.raw<{ part: Part; action: string; isOn: boolean } | null>(null)

  const read = () => guard.load(api.call('guard.read', { target: stack.target }))

  function propose(part: Part, action: string) {
    change = { part, action, isOn: action !== 'Remove' && action !== 'Turn off' }
  }
</script>

<Popover label="Guard against leaks" align="end">
  {#snippet trigger(opens)}<Button {...opens} icon={ShieldCheck} onclick={read}>
      Guard…
    </Button>{/snippet}
  {#snippet children(close)}
    {#if guard.error}<Banner tone="danger" title="The guard could not be read">
        {guard.error.message}
      </Banner>{/if}
    <ul aria-busy={guard.isLoading}>
      {#each ['layer', 'hook'] as const as part (part)}
        {const status = $derived(guard.value && STATES[guard.value[part]])}
        <li>
          <div>
            <h2>
              {PARTS[part].name}
              {#if status}<Badge tone={status.tone}>{status.text}</Badge>{/if}
            </h2>
            <p>{PARTS[part].about}</p>
          </div>
          {#if status}
            <Button
              aria-label="{status.action} the guard {part}…"
              onclick={() => {
                close()
                propose(part, status.action)
              }}
            >
              {status.action}…
            </Button>
          {/if}
        </li>
      {/each}
      <li>
        <div>
          <h2>Before each commit</h2>
          <p>Put this in git’s pre-commit hook. It exits with 1 when it finds something.</p>
          <CommandLine label="Copy the pre-commit command" text={PRE_COMMIT} />
        </div>
      </li>
    </ul>
  {/snippet}
</Popover>

{#if change}
  {const { part, action, isOn } = $derived(change)}
  <ChangePreview
    title="{action} the guard {part}"
    {action}
    send={(dryRun) => api.call('guard.set', { target: stack.target, part, isOn, dryRun })}
    reload={read}
    onclose={() => (change = null)}
  >
    {#if isOn}<p>{PARTS[part].about}</p>{/if}
  </ChangePreview>
{/if}

<style>
  ul {
    width: 460px;
    padding: 0 10px;
    color: var(--text-soft);
  }
  li {
    display: flex;
    align-items: start;
    gap: 16px;
    padding: 10px 0;
  }
  li + li {
    border-top: var(--hairline);
  }
  div {
    display: grid;
    flex: 1;
    gap: 3px;
  }
  h2 {
    color: var(--text);
  }
</style>
