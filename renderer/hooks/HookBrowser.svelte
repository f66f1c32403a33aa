<script lang="ts">
  import Webhook from '@lucide/svelte/icons/webhook'
  import { onMount } from 'svelte'
  import type { HookContexts, Hooks, Target } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import FailedView from '../shared/FailedView.svelte'
  import { formatCount } from '../shared/format.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { listKeys } from '../shared/list-keys.ts'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { contextKey } from './context.ts'
  import ContextPane from './ContextPane.svelte'
  import ContextRow from './ContextRow.svelte'
  import HookPane from './HookPane.svelte'
  import HookRow from './HookRow.svelte'
  import Lifecycle from './Lifecycle.svelte'

  const { target }: { target: Target } = $props()
  const { api, navigation } = getWorkspace()

  const listing = new Resource<Hooks>()
  const seen = new Resource<HookContexts>()

  async function reload() {
    await listing.load(api.call('hooks.read', { target }))
    if (!seen.isLoading) await seen.load(api.call('seen.hooks', { target }))
  }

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
  const contexts = $derived(seen.value?.contexts ?? [])
  const openContext = $derived(
    contexts.find((context) => contextKey(context) === navigation.selected.hooks) ??
      (selected ? undefined : contexts[0]),
  )
  const select = (key: string) => navigation.open('hooks', key)

  onMount(() => {
    void api.call('hooks.watch', { target })
    void reload()
    return api.on('hooks', reload)
  })
</script>

<svelte:window onfocus={reload} />

{#if listing.error}
  <FailedView
    icon={Webhook}
    title="The hooks could not be read"
    problem={listing.error}
    onretry={reload}
  />
{:else if listing.value}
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
      Trust as Codex {listing.value?.codexVersion} reports it. This app never runs a hook and never grants
      trust.
    {/snippet}
    {#if selected}<Lifecycle
        {hooks}
        selected={openContext ? undefined : selected}
        onselect={select}
      />{/if}
    {#if seen.error}
      <Banner tone="info" title="Your sessions could not be read">{seen.error.message}</Banner>
    {/if}
    {#if listing.value.problems.length > 0}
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
  {#if selected ?? openContext}
    <SplitView share={55}>
      {#snippet list()}
        <div class="scroller" {@attach listKeys}>
          {#each groups as { title, aside, hooks } (title)}
            <GroupHeading {title} {aside} />
            <ul aria-label={title}>
              {#each hooks as hook (hook.key)}
                <HookRow
                  {hook}
                  isSelected={hook === selected && !openContext}
                  onselect={() => select(hook.key)}
                />
              {/each}
            </ul>
          {/each}
          {#if seen.value && contexts.length > 0}
            <GroupHeading
              title="Delivered context"
              aside="seen in {formatCount(seen.value.sessions, 'recent session')}"
            />
            <ul aria-label="Delivered context">
              {#each contexts as context (contextKey(context))}
                <ContextRow
                  {context}
                  isSelected={context === openContext}
                  onselect={() => select(contextKey(context))}
                />
              {/each}
            </ul>
          {/if}
        </div>
      {/snippet}
      {#snippet pane()}
        {#if openContext}
          <ContextPane context={openContext} {hooks} />
        {:else if selected}
          <HookPane hook={selected} seen={seen.value} />
        {/if}
      {/snippet}
    </SplitView>
  {:else}
    <EmptyState icon={Webhook} title="No hooks">
      Codex reads hooks from <code>hooks.json</code> and <code>config.toml</code>, in its home and
      in a project’s <code>.codex</code> folder, and from plugins.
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
