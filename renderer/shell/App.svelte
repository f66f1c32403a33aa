<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import Unplug from '@lucide/svelte/icons/unplug'
  import { tick } from 'svelte'
  import Editors from '../instructions/Editors.svelte'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import Toaster from '../shared/Toaster.svelte'
  import { Api } from '../state/api.svelte.ts'
  import { setWorkspace, Workspace } from '../state/workspace.ts'
  import { connect } from '../transport/index.ts'
  import DamageBanner from './DamageBanner.svelte'
  import JournalBanner from './JournalBanner.svelte'
  import Sidebar from './Sidebar.svelte'
  import TargetBar from './TargetBar.svelte'
  import { VIEWS } from './views.ts'

  const workspace = setWorkspace(new Workspace(new Api(connect)))
  const { api, navigation, settings, stack, toasts } = workspace
  void workspace.start()

  $effect(() => {
    if (settings.value) document.documentElement.dataset.theme = settings.value.theme
  })

  let shown = navigation.view
  /** A view takes the focus with it as it goes, and Tab would then start in the middle of the next. */
  function catchFocus(main: HTMLElement) {
    if (navigation.view === shown) return
    shown = navigation.view
    void tick().then(() => {
      if (document.activeElement !== document.body) return
      main.tabIndex = -1
      main.focus()
      // Were a click to focus it, the keys would no longer scroll what was clicked.
      main.onpointerdown = () => main.removeAttribute('tabindex')
    })
  }
</script>

<svelte:window onfocus={() => stack.recheck()} />

{#snippet reload()}
  <Button onclick={() => location.reload()}>Reload</Button>
{/snippet}

{#if api.isRemoved}
  <main class="alone">
    <h1 class="visually-hidden">Codex Prompt Layers</h1>
    <EmptyState icon={CircleCheck} title="Codex Prompt Layers is removed">
      <p role="status">Codex works without it. You can close this page.</p>
    </EmptyState>
  </main>
{:else if api.isLost}
  <main class="alone">
    <h1 class="visually-hidden">Codex Prompt Layers</h1>
    <EmptyState icon={Unplug} title="Not connected" actions={reload}>
      <p role="alert">
        This page cannot reach <code>codex-layers serve</code>. Start it again and open the address
        that it prints. Every change that was confirmed is saved.
      </p>
    </EmptyState>
  </main>
{:else if settings.error}
  <main class="alone">
    <h1 class="visually-hidden">Codex Prompt Layers</h1>
    <EmptyState icon={TriangleAlert} title="The settings could not be read" actions={reload}>
      <p role="alert">{settings.error.message}</p>
    </EmptyState>
  </main>
{:else}
  <div class="app">
    <Sidebar />
    <TargetBar />
    <main aria-label={VIEWS[navigation.view].name} {@attach catchFocus}>
      <JournalBanner />
      <DamageBanner />
      {#await VIEWS[navigation.view].load() then { default: View }}
        <View />
      {:catch}
        <EmptyState icon={TriangleAlert} title="This view could not be loaded" actions={reload}>
          The app may have been updated since this page was opened.
        </EmptyState>
      {/await}
    </main>
  </div>
  <Editors />
  {#if !toasts.isInDialog}<Toaster {toasts} />{/if}
{/if}

<style>
  .app {
    display: grid;
    grid-template: var(--bar-height) minmax(0, 1fr) / auto minmax(0, 1fr);
    height: 100%;
  }
  main {
    display: flex;
    flex-direction: column;
    outline: none;
  }
  .alone {
    height: 100%;
  }
</style>
