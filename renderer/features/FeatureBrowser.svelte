<script lang="ts">
  import ToggleRight from '@lucide/svelte/icons/toggle-right'
  import { onMount } from 'svelte'
  import type { FeatureList, Target } from '../../main/api/types.ts'
  import EmptyState from '../shared/EmptyState.svelte'
  import FailedView from '../shared/FailedView.svelte'
  import { formatCount, onOff } from '../shared/format.ts'
  import { listKeys } from '../shared/list-keys.ts'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import type { ToggleSource } from '../state/toggle-writer.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { Effects } from './effects.svelte.ts'
  import FeaturePane from './FeaturePane.svelte'
  import FeatureRow from './FeatureRow.svelte'

  const { target }: { target: Target } = $props()
  const { api, navigation, toggles } = getWorkspace()
  const flags = new Resource<FeatureList>()
  const effects = new Effects(api)
  const source: ToggleSource = {
    revision: () => flags.value?.revision,
    reload: () => flags.load(api.call('features.read', { target })),
  }

  const features = $derived(flags.value?.features ?? [])
  const problem = $derived(flags.error ?? flags.value?.problem)
  const selected = $derived(
    features.find(({ flag }) => flag === navigation.selected.features) ?? features[0],
  )
  const onCount = $derived(features.filter(({ toggle }) => toggle.effective).length)

  onMount(() => {
    void source.reload()
    return api.on('prompt', () => source.reload())
  })

  $effect(() => {
    effects.measure(
      target,
      features.map(({ toggle }) => toggle),
    )
    return () => effects.stop()
  })

  function revealLinked(list: HTMLElement) {
    list.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' })
  }
</script>

<svelte:window onfocus={() => source.reload()} />

{#if problem && !selected}
  <FailedView
    icon={ToggleRight}
    title="The features could not be read"
    {problem}
    onretry={() => source.reload()}
  />
{:else if flags.value}
  <ViewHeader>
    {#snippet headline()}
      {#if selected}
        {onCount} of {formatCount(features.length, 'feature')}
        <span>that shape the prompt {onCount === 1 ? 'is' : 'are'} on</span>
      {:else}
        Features
      {/if}
    {/snippet}
    {#snippet detail()}
      Flags under <code>[features]</code> in config.toml. Each figure is measured by running Codex with
      that one flag turned the other way.
    {/snippet}
    {#if problem}<ProblemBanner {problem} />{/if}
  </ViewHeader>
  {#if selected}
    <SplitView share={58}>
      {#snippet list()}
        <ul class="scroller" aria-label="Features" {@attach listKeys} {@attach revealLinked}>
          {#each features as feature (feature.flag)}
            <FeatureRow
              {feature}
              effect={effects.of(feature.toggle)}
              isSelected={feature === selected}
              onselect={() => navigation.open('features', feature.flag)}
              onchange={(isOn) => toggles.set(feature.toggle, onOff(isOn), source)}
            />
          {/each}
        </ul>
      {/snippet}
      {#snippet pane()}
        <FeaturePane
          feature={selected}
          effect={effects.of(selected.toggle)}
          onreset={() => toggles.set(selected.toggle, 'default', source)}
        />
      {/snippet}
    </SplitView>
  {:else}
    <EmptyState icon={ToggleRight} title="No flags to show">
      The list comes from the installed Codex, so it holds only flags that Codex knows.
    </EmptyState>
  {/if}
{:else}
  <Skeleton label="Reading the features" />
{/if}
