<script lang="ts">
  import type { Problem } from '../../main/api/types.ts'
  import problemTitles from '../../resources/problem-titles.json'
  import { getWorkspace } from '../state/workspace.ts'
  import Banner from './Banner.svelte'
  import Button from './Button.svelte'
  import CommandLine from './CommandLine.svelte'
  import MigrateProfiles from './MigrateProfiles.svelte'

  const INSTALL_COMMAND = 'npm install -g @openai/codex'
  const TITLES: Record<string, string> = problemTitles

  const { problem }: { problem: Problem } = $props()
  const workspace = getWorkspace()
  const { navigation } = workspace

  const checkCodex = { label: 'Check which Codex is used…', act: () => navigation.open('settings') }
  const REMEDIES: Record<string, { label: string; act: () => unknown }> = {
    'bad-project': {
      label: 'Open the global home',
      act: () => workspace.retarget({ project: null }),
    },
    'unknown-profile': {
      label: 'Use no profile',
      act: () => workspace.retarget({ profile: null }),
    },
    'codex-unsupported': checkCodex,
    'probe-timeout': checkCodex,
    'probe-crashed': checkCodex,
    'probe-garbled': checkCodex,
  }
  let isMigrating = $state(false)
  const migrate = { label: 'Move the profiles…', act: () => (isMigrating = true) }
  const remedy = $derived(
    problem.message.includes('legacy `profile') ? migrate : REMEDIES[problem.code],
  )
</script>

{#snippet offer()}
  <Button onclick={remedy?.act}>{remedy?.label}</Button>
{/snippet}

{#if problem.code === 'codex-missing'}
  <Banner tone="warning" title={problemTitles[problem.code]}>
    <p>
      Text, sizes and feature flags come from Codex itself. Switches and History work without it.
    </p>
    {#if problem.message.includes(INSTALL_COMMAND)}
      <CommandLine label="Copy the install command" text={INSTALL_COMMAND} />
    {:else}
      <!-- A path that the user gave is wrong, which installing would not mend. -->
      <p>{problem.message}</p>
    {/if}
    {#snippet actions()}
      <Button onclick={() => navigation.open('settings')}>Set its path…</Button>
    {/snippet}
  </Banner>
{:else}
  <Banner
    tone="danger"
    title={TITLES[problem.code] ?? 'Something could not be read'}
    actions={remedy && offer}
  >
    <p class="message">{problem.message}</p>
  </Banner>
{/if}
{#if isMigrating}<MigrateProfiles onclose={() => (isMigrating = false)} />{/if}

<style>
  .message {
    max-height: 20vh;
    overflow: auto;
    white-space: pre-wrap;
  }
</style>
