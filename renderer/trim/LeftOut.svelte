<script lang="ts">
  import type { LeverList } from '../../main/api/types.ts'
  import Fold from '../shared/Fold.svelte'
  import { formatCount } from '../shared/format.ts'

  const { list }: { list: LeverList } = $props()
  const { leftOut, notes } = $derived(list)
  let isOpen = $state(false)
</script>

{#if leftOut.length > 0}
  <ul>
    <Fold {isOpen} ontoggle={() => (isOpen = !isOpen)}>
      {#snippet summary()}{formatCount(leftOut.length, 'lever')} left out{/snippet}
      <dl>
        {#each leftOut as { key, why }, index (index)}
          <dt><code>{key}</code></dt>
          <dd class="muted">{why}</dd>
        {/each}
      </dl>
    </Fold>
  </ul>
{/if}
{#each notes as note (note)}<p class="muted">{note}</p>{/each}

<style>
  dl {
    padding: 2px 14px 10px calc(var(--gutter) + 19px);
    font-size: var(--size-note);
    overflow-wrap: anywhere;
  }
  p {
    margin: 10px var(--gutter);
    font-size: var(--size-note);
  }
  dt {
    margin-top: 8px;
  }
</style>
