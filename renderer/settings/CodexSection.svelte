<script lang="ts">
  import { onMount } from 'svelte'
  import type { CodexStatus } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Facts from '../shared/Facts.svelte'
  import FilePath from '../shared/FilePath.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import Section from './Section.svelte'

  const FOUND_BY: Record<Extract<CodexStatus, { found: true }>['foundBy'], string> = {
    option: 'The --codex option, which outranks the path below',
    setting: 'The path set below',
    path: 'Searching PATH',
    'login-shell': 'Searching your login shell’s PATH',
    development: 'Falling back on this checkout’s development copy',
  }

  const { codexPath }: { codexPath: string | null } = $props()
  const workspace = getWorkspace()
  const codex = new Resource<CodexStatus>()
  const id = $props.id()
  const saved = $derived(codexPath ?? '')
  let typed = $derived(saved)
  let refusal = $state('')

  const problem = $derived(codex.value?.found === false ? codex.value.problem : codex.error)
  const read = () => codex.load(workspace.api.call('codex.read', {}))
  onMount(() => void read())

  async function save(path: string) {
    const reply = await workspace.saveSettings({ codexPath: path.trim() || null })
    refusal = reply.ok ? '' : reply.error.message
    if (reply.ok) await Promise.all([read(), workspace.stack.refresh()])
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    void save(typed)
  }
</script>

<Section title="Codex" about="Every text and size comes from this program.">
  {#if codex.value?.found}
    <Facts>
      <dt>Version</dt>
      <dd>{codex.value.version}</dd>
      <dt>Program</dt>
      <dd><FilePath path={codex.value.path} /></dd>
      <dt>Found by</dt>
      <dd>{FOUND_BY[codex.value.foundBy]}</dd>
    </Facts>
  {:else if problem}
    <p>No Codex is in use. Health, above, says why.</p>
  {:else}
    <p class="muted" aria-busy="true">Looking for Codex…</p>
  {/if}
  <form onsubmit={submit}>
    <label class="muted" for={id}>Manual path</label>
    <input
      {id}
      class="field"
      placeholder="Leave empty to find Codex automatically"
      spellcheck="false"
      bind:value={typed}
    />
    <Button type="submit">Save</Button>
    {#if codexPath !== null}<Button onclick={() => save('')}>Clear</Button>{/if}
  </form>
  {#if refusal}<Banner tone="danger">{refusal}</Banner>{/if}
</Section>

<style>
  form {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  label {
    width: 110px;
  }
  input {
    flex: 1;
  }
</style>
