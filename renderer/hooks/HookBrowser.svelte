<script lang="ts">
  import Webhook from '@lucide/svelte/icons/webhook'
  import { onMount } from 'svelte'
  import type { Hooks, Target } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import { formatCount } from '../shared/format.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { listKeys } from '../shared/list-keys.ts'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import HookPane from './HookPane.svelte'
  import HookRow from './HookRow.svelte'
  import Lifecycle from './Lifecycle.svelte'

  const { target }: { target: Target } = $props()
  const { api, navigation } = getWorkspace()

  const listing = new Resource<Hooks>()
  const reload = () => listing.load(api.call('hooks.read', { target }))

  const hooks = $derived(
    listing.value ? [...listing.value.hooks, ...listing.value.hiddenHooks] : [],
  )
  const running = $derived(hooks.filter(({ skipped }) => !skipped))
  const groups = $derived(
    [
      {
        title: 'Skipped',
        aside: 'configured, but Codex does not run them',
        hooks: hooks.filter(({ skipped }) => skipped),
      },
      { title: 'Running', aside: 'in the order that Codex lists them', hooks: running },
    ].filter((group) => group.hooks.length > 0),
  )
  const selected = $derived(
    hooks.find(({ key }) => key === navigation.selected.hooks) ?? groups[0]?.hooks[0],
  )
  const select = (key: string) => navigation.open('hooks', key)

  onMount(() => {
    void api.call('hooks.watch', { target })
    void reload()
    return api.on('hooks', reload)
  })
</script>

<svelte:window onfocus={reload} />

{#if listing.value ?? listing.error}
  <ViewHeader>
    {#snippet headline()}
      {#if !selected}
        Hooks
      {:else if running.length === hooks.length}
        {hooks.length === 1 ? 'Your hook runs' : `All ${hooks.length} hooks run`}
      {:else}
        Codex skips {hooks.length - running.length} of {formatCount(hooks.length, 'hook')}
      {/if}
    {/snippet}
    {#snippet detail()}
      {#if listing.value}Trust as Codex {listing.value.codexVersion} reports it.{/if}
      This app never runs a hook and never grants trust.
    {/snippet}
    {#if selected}<Lifecycle {hooks} {selected} onselect={select} />{/if}
    {#if listing.error}<ProblemBanner problem={listing.error} />{/if}
    {#if listing.value?.problems.length}
      <Banner tone="warning" title="Codex could not use all of your hook files">
        <div class="problems">
          {#each listing.value.problems as problem (problem)}
            {const { path, message } = $derived(problem)}
            <p>{path && !message.includes(path) ? `${path}: ` : ''}{message}</p>
          {/each}
        </div>
      </Banner>
    {/if}
  </ViewHeader>
  {#if selected}
    <SplitView share={55}>
      {#snippet list()}
        <div class="scroller" {@attach listKeys}>
          {#each groups as { title, aside, hooks } (title)}
            <GroupHeading {title} {aside} />
            <ul aria-label={title}>
              {#each hooks as hook (hook.key)}
                <HookRow {hook} isSelected={hook === selected} onselect={() => select(hook.key)} />
              {/each}
            </ul>
          {/each}
        </div>
      {/snippet}
      {#snippet pane()}<HookPane hook={selected} />{/snippet}
    </SplitView>
  {:else if listing.value}
    <EmptyState icon={Webhook} title="No hooks">
      Codex reads hooks from <code>hooks.json</code> and <code>config.toml</code>, in its home and
      in a project's <code>.codex</code> folder, and from plugins.
    </EmptyState>
  {/if}
{:else}
  <Skeleton label="Asking Codex for its hooks" />
{/if}

<style>
  .problems p {
    overflow-wrap: anywhere;
  }
</style>
