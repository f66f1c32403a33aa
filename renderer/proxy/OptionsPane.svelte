<script lang="ts">
  import type { Input, ProxyReport, Traffic } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import CopyButton from '../shared/CopyButton.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import Pane from '../shared/Pane.svelte'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import Switch from '../shared/Switch.svelte'
  import LoginOption from './LoginOption.svelte'
  import Option from '../shared/Option.svelte'
  import type { ProxyStore } from './proxy-store.svelte.ts'

  const RUN_COMMAND = 'codex-layers run --'

  interface Props {
    proxy: ProxyStore
    report: ProxyReport
    traffic: Traffic | null
  }

  const { proxy, report, traffic }: Props = $props()
  const { rules, port } = $derived(report)
  const isOff = $derived(report.state.kind === 'off')
  let typedPort = $derived(port)
  let refusals = $state(0)

  async function configure(input: Input<'proxy.configure'>) {
    if (!(await proxy.change('The setting was not saved', 'proxy.configure', input))) refusals++
  }

  function savePort(event: SubmitEvent) {
    event.preventDefault()
    void configure({ port: typedPort })
  }
</script>

<Pane label="Options">
  {#snippet title()}Options{/snippet}
  <PaneSummary>
    <h3>Routing</h3>
    <Option title="For one launch">
      Starts Codex through the proxy and touches no config. Connect does it for every launch.
      {#snippet control()}
        <span class="command">
          <code>{RUN_COMMAND}</code>
          <CopyButton label="Copy the command" text={RUN_COMMAND} />
        </span>
      {/snippet}
    </Option>
    <Option title="Port">
      <code>{report.url}</code>{isOff ? '' : '. Stop the proxy to change it.'}
      {#snippet control()}
        <form onsubmit={savePort}>
          <input
            class="field figure"
            type="number"
            aria-label="Port"
            min="1024"
            max="65535"
            required
            disabled={!isOff}
            bind:value={typedPort}
          />
          {#if isOff}<Button type="submit">Save</Button>{/if}
        </form>
      {/snippet}
    </Option>
    <LoginOption isOn={report.startsAtLogin} onchange={(isOn) => proxy.setAtLogin(isOn)} />
  </PaneSummary>
  <PaneSummary>
    <h3>Skills catalog</h3>
    <p>
      Today’s Codex appends a changed catalog and leaves the first one alone, so the pin seldom has
      to act.
      {#if traffic?.requests}
        <strong>
          It acted on {formatNumber(traffic.pinActed)} of {formatCount(
            traffic.requests,
            'request',
          )}.
        </strong>
      {/if}
    </p>
    <Option title="Refresh the catalog">
      Per session pins a conversation’s first catalog. Per turn sends what Codex sends.
      <code>skills.catalog_refresh</code> in <FilePath path={rules.path} />
      {#snippet control()}
        {#if rules.problem}<Button onclick={() => configure({ refresh: 'per_session' })}>
            Use the default
          </Button>{:else}
          <!-- A radio button moves by itself, so a refusal has to put it back. -->
          {#key refusals}
            <Segmented
              label="Refresh the catalog"
              options={{ per_session: 'Per session', per_turn: 'Per turn' }}
              value={rules.refresh}
              onchange={(refresh) => configure({ refresh })}
            />
          {/key}
        {/if}
      {/snippet}
    </Option>
    <Option title="Drop appended catalogs">
      Saves their tokens, but new skills stay hidden from the model until the next compaction.
      {#if rules.refresh === 'per_turn'}It acts only with Per session.{/if}
      {#if traffic && (rules.dropsAppended || traffic.droppedCatalogs > 0)}
        <strong>
          {formatCount(traffic.droppedCatalogs, 'catalog')} dropped, about
          {formatCount(traffic.savedTokens, 'token')} saved.
        </strong>
      {/if}
      {#snippet control()}
        <Switch
          label="Drop appended catalogs"
          isOn={rules.dropsAppended}
          onchange={(dropsAppended) => configure({ dropsAppended })}
        />
      {/snippet}
    </Option>
  </PaneSummary>
</Pane>

<style>
  h3,
  strong {
    color: var(--text);
  }
  form,
  .command {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .command {
    padding-left: 10px;
    border: var(--hairline);
    border-radius: var(--radius);
    background: var(--bg-subtle);
  }
  input {
    width: 84px;
  }
  input:disabled {
    background: var(--bg-subtle);
    color: var(--text-muted);
  }
</style>
