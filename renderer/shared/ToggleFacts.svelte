<script lang="ts">
  import type { Toggle } from '../../main/api/types.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Banner from './Banner.svelte'
  import Button from './Button.svelte'
  import Facts from './Facts.svelte'
  import { onOff } from './format.ts'
  import ShortPath from './ShortPath.svelte'

  const { toggle, onreset }: { toggle: Toggle; onreset: () => void } = $props()
  const { stack } = getWorkspace()
  const { decidedBy } = $derived(toggle)

  function reset({ currentTarget }: { currentTarget: HTMLElement }) {
    // The button goes with the key, and would take the focus with it.
    currentTarget.closest('section')?.focus({ preventScroll: true })
    onreset()
  }
</script>

<div class="toggle">
  <Facts>
    <dt>Key</dt>
    <dd><code>{toggle.key}</code></dd>
    <dt>In config.toml</dt>
    <dd class="file">
      {#if toggle.problem}
        Cannot be read
      {:else if toggle.inFile === null}
        Not set; the default is {onOff(toggle.byDefault)}
      {:else}
        <code>{toggle.inFile}</code>
        <Button onclick={reset}>Reset to default ({onOff(toggle.byDefault)})</Button>
      {/if}
    </dd>
    {#if decidedBy}
      <dt>In effect</dt>
      <dd>
        <strong>{onOff(toggle.effective)}</strong>, from the {decidedBy.layer} config
        <ShortPath path={decidedBy.source} />
      </dd>
    {/if}
  </Facts>
  {#if toggle.problem && !stack.isProblem(toggle.problem)}
    <Banner tone="danger">{toggle.problem}</Banner>
  {:else if decidedBy?.overrides}
    <Banner tone="warning">
      The {decidedBy.layer} config outranks config.toml, so the switch changes nothing here.
    </Banner>
  {/if}
  <p class="muted">Changes apply to newly started sessions.</p>
</div>

<style>
  .toggle {
    display: grid;
    gap: 8px;
    padding: 12px 14px;
    border: var(--hairline);
    border-radius: 8px;
    font-size: var(--size-note);
  }
  .file {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 4px 12px;
    --control-height: 24px;
  }
</style>
