<script lang="ts">
  import CopyButton from '../shared/CopyButton.svelte'
  import { formatCount } from '../shared/format.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import Pane from '../shared/Pane.svelte'
  import TextPane from '../shared/TextPane.svelte'
  import { asText } from './export.ts'
  import type { Reader } from './reader.svelte.ts'

  const { reader }: { reader: Reader } = $props()
</script>

<Pane label="Whole prompt">
  {#snippet title()}Whole prompt{/snippet}
  {#snippet actions()}<CopyButton
      label="Copy the whole prompt"
      text={asText(reader.sent)}
    />{/snippet}
  {#each reader.sent as { rowId, name, family, content } (rowId)}
    <div data-family={family}>
      <GroupHeading title={name} aside="{content.role} · {formatCount(content.tokens, 'token')}" />
      <TextPane
        text={content.text}
        hits={reader.hitsOf(rowId)}
        current={reader.selected?.key === rowId ? reader.currentHit : null}
      />
    </div>
  {/each}
</Pane>

<style>
  div {
    border-bottom: var(--hairline);
    border-left: 3px solid var(--family);
  }
</style>
