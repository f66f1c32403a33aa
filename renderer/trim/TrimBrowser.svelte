<script lang="ts">
  import Scissors from '@lucide/svelte/icons/scissors'
  import { onDestroy, onMount, untrack } from 'svelte'
  import type { Lever, TrimPlan } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import FailedView from '../shared/FailedView.svelte'
  import { formatCount } from '../shared/format.ts'
  import MeasurementLimits from '../shared/MeasurementLimits.svelte'
  import Skeleton from '../shared/Skeleton.svelte'
  import SplitView from '../shared/SplitView.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import LeftOut from './LeftOut.svelte'
  import { LeverStore } from './lever-store.svelte.ts'
  import LeverList from './LeverList.svelte'
  import PlanPane from './PlanPane.svelte'
  import { Planner } from './planner.svelte.ts'
  import SafetyConfirm from './SafetyConfirm.svelte'
  import type { Ticks } from './ticks.svelte.ts'
  import TickBar from './TickBar.svelte'
  import TrimHeader from './TrimHeader.svelte'
  import UnreadSessions from './UnreadSessions.svelte'

  const { ticks }: { ticks: Ticks } = $props()
  const workspace = getWorkspace()
  const { api, stack } = workspace
  const store = new LeverStore(workspace, reload)
  const planner = new Planner(api)
  let readings = $state(0)
  let isWriting = $state(false)
  /** Kept as it was reviewed, so that a later edit makes it stale instead of changing it. */
  let toConfirm = $state.raw<{ plan: TrimPlan; levers: readonly Lever[] } | null>(null)

  const { levers, progress } = $derived(store)
  const isMeasuring = $derived(progress !== null)
  const ticked = $derived(levers.filter((lever) => ticks.has(lever)))
  // Measuring the suggestions after each arrival would take as long again as the levers do.
  const planned = $derived(isMeasuring && ticks.isUntouched ? [] : ticked)
  const plannedIds = $derived(JSON.stringify(planned.map(({ id }) => id).sort()))
  const canApply = $derived(planner.isCurrent && Boolean(planner.value?.diff) && !isWriting)
  const problem = $derived(store.error ?? (planner.shown ? null : planner.error))

  function reload() {
    readings++
    void store.measure()
  }

  onMount(() => {
    reload()
    return api.on('prompt', reload)
  })
  onDestroy(() => store.close())

  $effect(() => {
    void readings
    const ids = JSON.parse(plannedIds) as string[]
    const request = { target: store.target, ids, startMcp: store.startsMcp }
    untrack(() => planner.ask(request))
  })

  function review() {
    const plan = planner.value
    if (!canApply || !plan) return
    if (plan.changesSafety) toConfirm = { plan, levers: planned }
    else void apply(plan)
  }

  function answer(isConfirmed: boolean) {
    if (isConfirmed && toConfirm) void apply(toConfirm.plan)
    toConfirm = null
  }

  async function apply({ ids, revision }: TrimPlan) {
    isWriting = true
    await store.apply(ids, revision)
    isWriting = false
  }

  function release(lever: Lever) {
    ticks.set(lever, false)
    return store.release(lever.id)
  }
</script>

{#if problem}
  <FailedView
    icon={Scissors}
    title="The savings could not be measured"
    {problem}
    onretry={reload}
  />
{:else if planner.shown}
  <TrimHeader
    plan={planner.shown}
    otherwise={isMeasuring ? '; trying each lever…' : ' as things stand'}
  >
    {#snippet actions()}
      <!-- Not `disabled`, which would drop the focus once the plan is applied. -->
      <Button variant="primary" icon={Scissors} aria-disabled={!canApply} onclick={review}>
        {#if isWriting}
          Applying…
        {:else if planned.length === 0}
          Apply
        {:else}
          Apply {formatCount(planned.length, 'lever')}{planned.some((one) => one.changesSafety)
            ? '…'
            : ''}
        {/if}
      </Button>
    {/snippet}
    <MeasurementLimits
      mcp={{ servers: stack.value?.mcp.servers ?? [], started: store.startsMcp }}
      consent="They start again for each measurement here, until you leave it or the configuration changes."
      onstart={() => store.measure({ startMcp: true })}
    />
  </TrimHeader>
  <SplitView share={58}>
    {#snippet list()}
      <TickBar {ticks} count={ticked.length} {progress} />
      <LeverList {levers} {ticks} onrelease={release}>
        {#if levers.length === 0 && isMeasuring}
          <Skeleton label="Trying the levers" />
        {/if}
        {#if store.list && !isMeasuring}<LeftOut list={store.list} />{/if}
      </LeverList>
      {#if !isMeasuring && store.list?.areSessionsRead === false}<UnreadSessions
          onread={reload}
        />{/if}
    {/snippet}
    {#snippet pane()}<PlanPane {planner} {levers} {isMeasuring} onretry={reload} />{/snippet}
  </SplitView>
{:else}
  <Skeleton label="Measuring the prompt" />
{/if}

{#if toConfirm}<SafetyConfirm levers={toConfirm.levers} onanswer={answer} />{/if}
