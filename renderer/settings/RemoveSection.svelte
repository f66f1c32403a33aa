<script lang="ts">
  import Button from '../shared/Button.svelte'
  import RemoveDialog from './RemoveDialog.svelte'
  import Section from './Section.svelte'

  let isAsking = $state(false)
</script>

<Section title="Remove" about="Unhooks this app from Codex, and deletes its data.">
  <div><Button onclick={() => (isAsking = true)}>Remove everything…</Button></div>
</Section>
{#if isAsking}<RemoveDialog onclose={() => (isAsking = false)} />{/if}
