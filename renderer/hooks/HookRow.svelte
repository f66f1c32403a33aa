<script lang="ts">
  import type { Hook } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import TrustBadge from './TrustBadge.svelte'

  const { hook, isSelected, onselect }: { hook: Hook; isSelected: boolean; onselect: () => void } =
    $props()
</script>

<ListRow {isSelected}>
  <RowButton {isSelected} onclick={onselect}>
    <span class="title">
      {hook.event}
      {#if hook.matcher}<code class="muted truncate">{hook.matcher}</code>{/if}
    </span>
    <code class="action muted truncate">{hook.action}</code>
  </RowButton>
  <Badge>{hook.source}</Badge>
  <TrustBadge {hook} />
</ListRow>

<style>
  .title {
    display: flex;
    align-items: baseline;
    gap: 8px;
    overflow: hidden;
    font-weight: 500;
  }

  code {
    font-size: var(--size-small);
    font-weight: 400;
  }
</style>
