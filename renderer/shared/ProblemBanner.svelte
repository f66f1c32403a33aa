<script lang="ts">
  import type { Problem } from '../../main/api/types.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Banner from './Banner.svelte'
  import Button from './Button.svelte'
  import CopyButton from './CopyButton.svelte'

  const INSTALL_COMMAND = 'npm install -g @openai/codex'
  const TITLES: Record<string, string> = {
    'config-refused': 'Codex refuses this configuration',
    'invalid-toml': 'A config file is not valid TOML',
    'probe-timeout': 'Codex did not answer in time',
    'probe-crashed': 'Codex stopped before it answered',
    'probe-garbled': 'Codex’s answer could not be understood',
  }

  const { problem }: { problem: Problem } = $props()
  const { navigation } = getWorkspace()
</script>

{#if problem.code === 'codex-missing'}
  <Banner tone="warning" title="Codex was not found">
    <p>
      Text, sizes and feature flags come from Codex itself. Switches and History work without it.
    </p>
    <p class="command">
      <code>{INSTALL_COMMAND}</code>
      <CopyButton label="Copy the install command" text={INSTALL_COMMAND} />
    </p>
    {#snippet actions()}
      <Button onclick={() => navigation.open('settings')}>Set its path…</Button>
    {/snippet}
  </Banner>
{:else}
  <Banner tone="danger" title={TITLES[problem.code] ?? 'Something could not be read'}>
    <p class="message">{problem.message}</p>
  </Banner>
{/if}

<style>
  .command {
    display: flex;
    align-items: center;
    justify-self: start;
    gap: 6px;
    margin-top: 3px;
    padding-left: 10px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--bg);
    color: var(--text);
  }
  .message {
    max-height: 20vh;
    overflow: auto;
    white-space: pre-wrap;
  }
</style>
