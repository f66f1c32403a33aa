<script lang="ts">
  import type { HookContext } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { formatNumber } from '../shared/format.ts'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import { eventsOf } from './context.ts'

  interface Props {
    context: HookContext
    isSelected: boolean
    onselect: () => void
  }

  const PREVIEW_CHARACTERS = 200

  const { context, isSelected, onselect }: Props = $props()
</script>

<ListRow {isSelected}>
  <RowButton {isSelected} onclick={onselect}>
    <span class="title truncate">{eventsOf(context)}</span>
    <span class="note muted truncate">{context.text.slice(0, PREVIEW_CHARACTERS)}</span>
  </RowButton>
  {#if context.cutFromTokens !== null}<Badge tone="warning">cut</Badge>{/if}
  <span class="note size muted figure">
    {formatNumber(context.tokens)} tok{context.times > 1 ? ` × ${formatNumber(context.times)}` : ''}
  </span>
</ListRow>

<style>
  .title {
    font-weight: 500;
  }
  .note {
    font-size: var(--size-note);
  }
  .size {
    flex: none;
  }
</style>
