<script lang="ts">
  import type { Difference, FeatureList, Skills } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import { formatSigned, onOff } from '../shared/format.ts'
  import Switch from '../shared/Switch.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import type { Catalog } from './catalog.svelte.ts'

  const { report, catalog, toggleId }: { report: Skills; catalog: Catalog; toggleId: string } =
    $props()
  const { api, toggles } = getWorkspace()
  const flags = new Resource<FeatureList>()
  const cost = new Resource<Difference>()
  const id = $props.id()

  /** Codex's flag omits descriptions, so it is on when this switch is off. */
  const omission = $derived(
    flags.value?.features.find(({ toggle }) => toggle.id === toggleId)?.toggle,
  )
  const { areSent } = $derived(report.descriptions)
  const readFlags = () => flags.load(api.call('features.read', { target: catalog.target }))

  $effect(() => {
    // Any new reading of the skills may have changed the cost.
    if (!report.codex) return
    void readFlags()
    void cost.load(api.call('toggle.effect', { target: catalog.target, id: toggleId }))
  })

  function send(shouldSend: boolean) {
    if (!omission) return
    toggles.set(omission, onOff(!shouldSend), {
      revision: () => flags.value?.revision,
      reload: () => catalog.reload().then(readFlags),
    })
  }
</script>

<Banner tone={areSent ? 'info' : 'warning'}>
  <p>
    {#if areSent}
      Codex sends each skill’s description, as far as the budget goes.
    {:else}
      <strong>This Codex sends no descriptions.</strong> The model chooses by name alone.
    {/if}
    {#if omission?.decidedBy?.overrides}
      The {omission.decidedBy.layer} config decides this, and outranks the switch.
    {/if}
  </p>
  {#snippet actions()}
    {#if omission}
      <span class="cost figure" aria-busy={cost.isLoading}>
        {#if cost.isLoading}
          Measuring…
        {:else if cost.value}
          {formatSigned(cost.value.tokens, 'token')} if {onOff(omission.isOn)}
        {:else}
          Not measured
        {/if}
      </span>
      <label for={id}>Send descriptions</label>
      <span class="switch">
        <Switch {id} label="Send descriptions" isOn={!toggles.isOn(omission)} onchange={send} />
      </span>
    {/if}
  {/snippet}
</Banner>

<style>
  strong {
    color: var(--text);
  }
  .cost {
    color: var(--text-soft);
    font-size: var(--size-note);
  }
  label {
    font-weight: 500;
    white-space: nowrap;
  }
  .switch {
    display: flex;
    margin-block: -3px;
  }
</style>
