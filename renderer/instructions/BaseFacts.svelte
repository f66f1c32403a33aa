<script lang="ts">
  import Button from '../shared/Button.svelte'
  import ShortPath from '../shared/ShortPath.svelte'
  import { getWorkspace } from '../state/workspace.ts'

  const { instructions } = getWorkspace()
  const bases = $derived(instructions.bases.value)
  const variant = $derived(instructions.variantInUse)
</script>

<div>
  <p class="muted">
    {#if variant}
      Your variant <strong>{variant.title}</strong> replaces Codex’s own prompt.
    {:else if bases?.choice.kind === 'foreign'}
      <ShortPath path={bases.choice.path} /> replaces Codex’s own prompt.
    {:else}
      It cannot be switched off, but the switch puts a variant of yours in its place.
    {/if}
    Changes apply to newly started sessions.
  </p>
  <Button onclick={() => instructions.pickBase()}>Choose or edit…</Button>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 12px;
  }
  p {
    flex: 1;
    font-size: var(--size-note);
  }
</style>
