<script lang="ts">
  import type { Replacement } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { baseName } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { key }: { key: Replacement['key'] } = $props()
  const { instructions } = getWorkspace()
  const yours = $derived(key === 'developer_instructions' ? 'your layers' : 'your base prompt')
  const found = $derived(
    instructions.replacements.value?.filter((other) => other.key === key) ?? [],
  )
  const inEffect = $derived(found.find(({ appliesNow }) => appliesNow))
</script>

{#if inEffect}
  {const { layer, source } = $derived(inEffect)}
  <Banner tone="warning" title="The {layer} config replaces {yours}">
    <p>It sets <code>{key}</code>, so here Codex never receives {yours}. Remove the key from:</p>
    {#if layer === 'managed'}<code>{source}</code>{:else}<FilePath path={source} />{/if}
  </Banner>
{:else if found.length > 0}
  <Banner tone="info">
    <p>
      A profile would replace {yours}: <code>{key}</code> is also set in
      <code>{found.map(({ source }) => baseName(source)).join(', ')}</code>.
    </p>
  </Banner>
{/if}
