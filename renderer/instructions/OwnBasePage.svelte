<script lang="ts">
  import type { OwnBase } from '../../main/api/types.ts'
  import PageLayout from '../editor/PageLayout.svelte'
  import Scroller from '../editor/Scroller.svelte'
  import Badge from '../shared/Badge.svelte'
  import CopyButton from '../shared/CopyButton.svelte'
  import { formatCount } from '../shared/format.ts'
  import TextPane from '../shared/TextPane.svelte'
  import type { Resource } from '../state/resource.svelte.ts'
  import WithOwnBase from './WithOwnBase.svelte'

  const { own }: { own: Resource<OwnBase> } = $props()
</script>

<PageLayout>
  {#snippet bar()}
    <h3>Codex’s own base prompt</h3>
    <Badge>read-only</Badge>
    {#if own.value}<CopyButton label="Copy the text" text={own.value.text} />{/if}
  {/snippet}
  <WithOwnBase {own}>
    {#snippet children({ text })}
      <Scroller label="Codex’s own text"><TextPane {text} /></Scroller>
    {/snippet}
  </WithOwnBase>
  {#snippet facts()}
    {#if own.value}
      <div>
        <strong>{formatCount(own.value.tokens, 'token')}</strong>
        <p>
          {formatCount(own.value.bytes, 'byte')}, measured for {own.value.model} with Codex
          {own.value.codexVersion}.
        </p>
      </div>
    {/if}
    <div>
      <strong>Nothing to edit or delete</strong>
      <p>
        The default is not a stored copy. It is the absence of <code>model_instructions_file</code>
        from your config, and choosing it removes that key.
      </p>
    </div>
    <div>
      <strong>To write your own</strong>
      <p>
        Start a new variant from this text. Swipe sideways or press Left and Right to move between
        the options.
      </p>
    </div>
  {/snippet}
</PageLayout>

<style>
  h3 {
    flex: 1;
    font-size: 14px;
    user-select: none;
  }
  p {
    margin-top: 2px;
    color: var(--text-soft);
  }
</style>
