<script lang="ts">
  import type { Replacement } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { key }: { key: Replacement['key'] } = $props()
  const { instructions } = getWorkspace()
  const yours = $derived(key === 'developer_instructions' ? 'your layers' : 'your base prompt')
  const found = $derived(
    instructions.replacements.value?.filter((other) => other.key === key && other.overrides) ?? [],
  )
</script>

{#each found as { layer, source, appliesNow } (source)}
  <Banner
    tone={appliesNow ? 'warning' : 'info'}
    title={appliesNow
      ? `The ${layer} config replaces ${yours}`
      : `A profile would replace ${yours}`}
  >
    <p>
      It sets <code>{key}</code>, so {appliesNow ? 'here' : 'with that profile'} Codex never receives
      {yours}. To change that, remove the key from:
    </p>
    {#if layer === 'managed'}<code>{source}</code>{:else}<FilePath path={source} />{/if}
  </Banner>
{/each}
