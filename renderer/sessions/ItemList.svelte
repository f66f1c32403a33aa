<script lang="ts">
  import type { SeenLayer, SessionItem } from '../../main/api/types.ts'
  import ClassBadge from '../shared/ClassBadge.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatNumber } from '../shared/format.ts'
  import Fold from '../shared/Fold.svelte'
  import ItemText from './ItemText.svelte'
  import { KINDS } from './vocabulary.ts'

  interface Props {
    label: string
    sessionId: string
    items: readonly (SessionItem | SeenLayer)[]
    openRef?: string
  }

  let { label, sessionId, items, openRef = $bindable() }: Props = $props()
</script>

<ul aria-label={label}>
  {#each items as item (item.ref)}
    {const isOpen = $derived(item.ref === openRef)}
    <Fold {isOpen} ontoggle={() => (openRef = isOpen ? undefined : item.ref)}>
      {#snippet summary()}
        <FamilyDot family={'family' in item ? item.family : KINDS[item.kind].family} />
        <span class="name truncate">{item.name}</span>
        <ClassBadge value={item.class} named />
        <span class="size muted figure">
          {'tokens' in item ? `${formatNumber(item.tokens)} tok` : `${formatNumber(item.bytes)} B`}
        </span>
      {/snippet}
      <ItemText {sessionId} {item} />
    </Fold>
  {/each}
</ul>

<style>
  .name {
    flex: 1;
  }
  .size {
    min-width: 62px;
    font-size: var(--size-note);
    text-align: end;
  }
</style>
