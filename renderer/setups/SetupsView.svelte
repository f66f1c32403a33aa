<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark'
  import Plus from '@lucide/svelte/icons/plus'
  import { onMount } from 'svelte'
  import Button from '../shared/Button.svelte'
  import EmptyState from '../shared/EmptyState.svelte'
  import { formatCount } from '../shared/format.ts'
  import ProblemBanner from '../shared/ProblemBanner.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ImportButton from './ImportButton.svelte'
  import NameDialog from './NameDialog.svelte'
  import SetupBrowser from './SetupBrowser.svelte'

  const { api, navigation, setups, stack } = getWorkspace()
  const { all, current } = $derived(setups)
  const totals = $derived(stack.value?.totals)
  const problem = $derived(setups.error ?? stack.value?.problem)
  let isSaving = $state(false)

  onMount(() => void setups.read())
</script>

{#if setups.value ?? setups.error}
  <ViewHeader>
    {#snippet headline()}
      {#if current?.departures.length}
        The live state differs from “{current.name}” in {formatCount(
          current.departures.length,
          'choice',
        )}
      {:else if current?.problem}
        “{current.name}” cannot be used as it is
      {:else if current}
        “{current.name}” is live{#if totals}<span>
            , at {formatCount(totals.tokens, 'token')} before your first word
          </span>{/if}
      {:else if all.length > 0}
        None of your setups is live
      {:else}
        Setups
      {/if}
    {/snippet}
    {#snippet detail()}
      A setup is a named choice of switches, levers, custom layers and base prompt.
    {/snippet}
    {#snippet actions()}
      {#if setups.value}
        <Button
          icon={Plus}
          variant={all.length > 0 ? 'default' : 'primary'}
          onclick={() => (isSaving = true)}
        >
          Save the live state…
        </Button>
        <ImportButton />
      {/if}
    {/snippet}
    {#if problem}<ProblemBanner {problem} />{/if}
  </ViewHeader>
  {#if all.length > 0}
    {#key stack.target}<SetupBrowser />{/key}
  {:else if setups.error}
    <EmptyState icon={Bookmark} title="The setups could not be read">
      Nothing has been changed.
      {#snippet actions()}<Button onclick={setups.read}>Try again</Button>{/snippet}
    </EmptyState>
  {:else}
    <EmptyState icon={Bookmark} title="No setups yet">
      Save the live state as “Everyday”, trim the prompt and save that as “Lean”. Then switch
      between them in one change, here, from the bar at the top or from the tray.
      {#snippet actions()}
        <Button onclick={() => navigation.open('trim')}>Go to Trim</Button>
      {/snippet}
    </EmptyState>
  {/if}
{:else}
  <Skeleton label="Reading the setups" />
{/if}

{#if isSaving}
  <NameDialog
    title="Save the live state"
    action="Save"
    send={(name) => api.call('setup.save', { name })}
    onclose={() => (isSaving = false)}
  >
    <p>
      Keeps today’s switches, levers, custom layers and base prompt under one name. Nothing changes
      in Codex.
    </p>
  </NameDialog>
{/if}
