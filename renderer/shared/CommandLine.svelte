<script lang="ts">
  import CopyButton from './CopyButton.svelte'

  /** A command to copy. `label` names the button. */
  const { label, text }: { label: string; text: string } = $props()
</script>

<p><code>{text}</code><CopyButton {label} {text} /></p>

<style>
  p {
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
</style>
