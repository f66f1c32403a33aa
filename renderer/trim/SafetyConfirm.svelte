<script lang="ts">
  import type { Lever } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Confirm from '../shared/Confirm.svelte'

  interface Props {
    /** What is about to be applied. Those that change safety are named. */
    levers: readonly Pick<Lever, 'id' | 'name' | 'key' | 'value' | 'loses' | 'changesSafety'>[]
    onanswer: (isConfirmed: boolean) => void
  }

  const { levers, onanswer }: Props = $props()
</script>

<Confirm title="Change how safely Codex works?" action="Apply anyway" isDestructive {onanswer}>
  {#each levers.filter(({ changesSafety }) => changesSafety) as lever (lever.id)}
    <Banner tone="warning" title={lever.name}>
      <p>{lever.loses}</p>
      <code>{lever.key} = {JSON.stringify(lever.value)}</code>
    </Banner>
  {/each}
  <p>This holds for new sessions in every project, until you undo it or take it back.</p>
</Confirm>
