<script lang="ts">
  import Facts from '../shared/Facts.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import ViewHeader from '../shared/ViewHeader.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import CodexSection from './CodexSection.svelte'
  import HealthSection from './HealthSection.svelte'
  import ProxySection from './ProxySection.svelte'
  import RemoveSection from './RemoveSection.svelte'
  import Section from './Section.svelte'

  const workspace = getWorkspace()
  const settings = $derived(workspace.settings.value)
</script>

{#if settings}
  <ViewHeader>
    {#snippet headline()}Settings{/snippet}
    {#snippet detail()}Codex Prompt Layers {settings.appVersion} · local only, with no telemetry{/snippet}
  </ViewHeader>
  <div class="scroller">
    <HealthSection />
    <CodexSection codexPath={settings.codexPath} />
    <Section title="Folders" about="Set CODEX_HOME or CODEX_LAYERS_HOME to use others.">
      <Facts>
        <dt>Codex home</dt>
        <dd><FilePath path={settings.homes.codex} /></dd>
        <dt>App data</dt>
        <dd><FilePath path={settings.homes.data} /></dd>
        <dt>Your home</dt>
        <dd><FilePath path={settings.homes.user} /></dd>
      </Facts>
    </Section>
    <ProxySection />
    <Section title="Appearance" about="System follows your desktop.">
      <div>
        <Segmented
          label="Theme"
          options={{ system: 'System', light: 'Light', dark: 'Dark' }}
          value={settings.theme}
          onchange={(theme) => workspace.setTheme(theme)}
        />
      </div>
    </Section>
    <RemoveSection />
  </div>
{/if}
