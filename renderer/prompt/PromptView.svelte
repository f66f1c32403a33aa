<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import Alerts from '../instructions/Alerts.svelte'
  import CustomLayerPane from '../instructions/CustomLayerPane.svelte'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import LayerList from './LayerList.svelte'
  import LayerPane from './LayerPane.svelte'
  import ListToolbar from './ListToolbar.svelte'
  import PromptHeader from './PromptHeader.svelte'
  import { Reader } from './reader.svelte.ts'
  import ToolPane from './ToolPane.svelte'
  import WholePane from './WholePane.svelte'

  const workspace = getWorkspace()
  const { stack } = workspace
  const reader = new Reader(workspace)
  const { selected, selectedKey } = $derived(reader)
</script>

{#if stack.error}
  <EmptyState icon={TriangleAlert} title="The prompt could not be read">
    <p role="alert">{stack.error.message}</p>
    {#snippet actions()}
      <Button onclick={() => stack.refresh()}>Try again</Button>
      {#if stack.target.project !== null}
        <Button onclick={() => workspace.retarget({ project: null })}>Open the global home</Button>
      {/if}
    {/snippet}
  </EmptyState>
{:else if stack.value && (stack.value.totals || stack.value.problem)}
  <PromptHeader stack={stack.value} {reader} />
  <SplitView share={52}>
    {#snippet list()}
      <ListToolbar {reader} />
      <LayerList {reader} />
      <Alerts {reader} />
    {/snippet}
    {#snippet pane()}
      {#if reader.showsWhole && reader.sent.length > 0}
        <WholePane {reader} />
      {:else if reader.customLayer}
        {#key selectedKey}<CustomLayerPane layer={reader.customLayer} {reader} />{/key}
      {:else}
        {#key selectedKey}
          {#if selected?.tool}
            <ToolPane entry={selected} tool={selected.tool} {reader} />
          {:else if selected}
            <LayerPane entry={selected} {reader} />
          {/if}
        {/key}
      {/if}
    {/snippet}
  </SplitView>
{:else}
  <Skeleton label="Measuring the prompt" />
{/if}
