<script lang="ts">
  import { onDestroy, onMount } from 'svelte'
  import { SvelteMap } from 'svelte/reactivity'
  import type { Lever, Row } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { formatSigned } from '../shared/format.ts'
  import { moveFocus } from '../shared/keyboard.ts'
  import Switch from '../shared/Switch.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { LeverStore } from './lever-store.svelte.ts'
  import LeverProgress from './LeverProgress.svelte'
  import LeverWords from './LeverWords.svelte'
  import SafetyConfirm from './SafetyConfirm.svelte'

  /** The levers that shrink one row of the Prompt view most, as switches below it. */
  const { row }: { row: Row } = $props()
  const workspace = getWorkspace()
  const { api, navigation, stack } = workspace
  const store = new LeverStore(workspace, () => void reload())
  const uid = $props.id()
  /** Settled by the first measurement, so that the switches keep their places. */
  let ids = $state.raw<string[]>()
  let toConfirm = $state.raw<Lever | null>(null)
  const wishes = new SvelteMap<string, { readonly isApplied: boolean }>()
  const levers = $derived(ids?.flatMap((id) => store.levers.filter((one) => one.id === id)) ?? [])

  // A server that was not started has shrunk nothing yet, but what it brings is tools.
  const rowIdOf = ({ layers, group }: Lever) => layers[0]?.id ?? (group === 'mcp' ? 'tools' : null)
  const hasSwitch = ({ key }: Lever) =>
    stack.value?.rows.some(({ control }) => control.kind === 'switch' && control.toggle.key === key)

  /** After a change only the levers in sight are measured again. */
  async function reload() {
    await store.measure({ ids })
    if (store.progress || store.error) return
    ids ??= store.levers
      .filter((lever) => rowIdOf(lever) === row.id && !hasSwitch(lever))
      .map(({ id }) => id)
  }

  onMount(() => {
    void reload()
    return api.on('prompt', reload)
  })
  onDestroy(() => store.close())

  async function write({ id }: Lever, isApplied: boolean) {
    const wish = { isApplied }
    wishes.set(id, wish)
    await (isApplied ? store.apply([id]) : store.release(id))
    if (wishes.get(id) === wish) wishes.delete(id)
  }

  function flip(lever: Lever, isOn: boolean) {
    if (!isOn && lever.changesSafety) toConfirm = lever
    else void write(lever, !isOn)
  }

  function answer(isConfirmed: boolean) {
    if (isConfirmed && toConfirm) void write(toConfirm, true)
    toConfirm = null
  }

  function keepArrows(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    moveFocus(event, event.currentTarget.querySelectorAll('button'), event.target as Element)
    if (event.defaultPrevented) event.stopPropagation()
  }
</script>

<!-- The keys come from the buttons inside. -->
<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<div class="levers" role="group" aria-label="Levers of {row.name}" onkeydown={keepArrows}>
  {#each levers as lever, index (lever.id)}
    <div class="lever" data-lever={lever.id}>
      <LeverWords id="{uid}-{index}" {lever} />
      <span class="saving figure">
        {#if lever.unmeasured && lever.savedBytes === 0}
          <small class="muted">not measured</small>
        {:else}
          {formatSigned(-lever.savedTokens, 'token')}
          <small class="muted">{lever.isApplied ? 'while off' : 'if turned off'}</small>
        {/if}
      </span>
      <Switch
        label={lever.name}
        isOn={!(wishes.get(lever.id) ?? lever).isApplied}
        onchange={(isOn) => flip(lever, isOn)}
      />
    </div>
  {/each}
  <div class="foot muted">
    {#if store.error}
      <p role="alert">{store.error.message}</p>
    {:else if store.progress}
      <LeverProgress {...store.progress} />
    {:else}
      <p>
        {levers.length > 0 ? 'Each is measured alone.' : 'No other setting makes this smaller.'}
      </p>
    {/if}
    <Button variant="quiet" onclick={() => navigation.open('trim')}>All levers in Trim</Button>
  </div>
</div>

{#if toConfirm}<SafetyConfirm levers={[toConfirm]} onanswer={answer} />{/if}

<style>
  .levers {
    padding-left: calc(var(--gutter) + 22px);
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
  }
  .lever,
  .foot {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  .lever {
    padding: 6px 14px 6px 0;
    border-bottom: var(--hairline);
  }
  .saving {
    display: grid;
    font-size: var(--size-note);
    font-weight: 500;
    line-height: 16px;
    text-align: end;
  }
  small {
    font-size: var(--size-small);
    font-weight: 400;
  }
  .foot {
    justify-content: space-between;
    padding: 3px 6px 3px 0;
    font-size: var(--size-note);
    overflow-wrap: anywhere;
  }
</style>
