<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-help'
  import Button from '../shared/Button.svelte'
  import ClassBadge from '../shared/ClassBadge.svelte'
  import Popover from '../shared/Popover.svelte'
  import { SOURCE_CLASSES } from '../shared/source-classes.ts'

  const CLASSES = ['L0', 'L1', 'L1A', 'L2', 'L2A', 'L3'] as const
</script>

<Popover label="The six classes" align="end">
  {#snippet trigger(opens)}
    <Button {...opens} variant="quiet" icon={CircleHelp} label="The six classes" />
  {/snippet}
  <h2>Six classes of source</h2>
  <dl>
    {#each CLASSES as value (value)}
      <dt><ClassBadge {value} named /></dt>
      <dd>{SOURCE_CLASSES[value].rule}</dd>
    {/each}
  </dl>
</Popover>

<style>
  h2 {
    padding: 8px 10px 0;
  }
  h2,
  dl {
    font-size: var(--size-note);
  }
  dl {
    display: grid;
    grid-template-columns: auto 300px;
    gap: 8px 12px;
    padding: 10px;
    color: var(--text-soft);
  }
</style>
