<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square'
  import X from '@lucide/svelte/icons/x'
  import type { Outputs, ReviewSubject } from '../../main/api/types.ts'
  import SessionPicker from '../sessions/SessionPicker.svelte'
  import Button from '../shared/Button.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { CHANGES } from './vocabulary.ts'

  interface Props {
    changes: ReviewSubject['changes']
    base: string
  }

  let { changes = $bindable(), base = $bindable() }: Props = $props()
  const { api, navigation } = getWorkspace()
  const session = $derived(navigation.selected.provenance)
  const titles = new Resource<Outputs['sessions.titles']>()
  let isPicking = $state(false)

  $effect(() => {
    if (session) void titles.load(api.call('sessions.titles', { ids: [session] }))
  })

  function dropSession(chooser: Element | null) {
    navigation.selected.provenance = undefined
    if (changes === 'session') changes = 'working'
    // The button that was pressed goes with the session.
    if (chooser instanceof HTMLElement) chooser.focus()
  }
</script>

<div>
  <Segmented
    label="What to review"
    options={CHANGES}
    value={changes}
    onchange={(to) => (changes = to)}
  />
  {#if changes === 'since'}
    <input
      class="field"
      aria-label="Branch, tag or commit"
      placeholder="Branch, tag or commit"
      spellcheck="false"
      maxlength="200"
      value={base}
      onchange={({ currentTarget }) => (base = currentTarget.value.trim())}
    />
  {/if}
  <Button
    icon={MessagesSquare}
    title="The session that the text is traced to"
    onclick={() => (isPicking = true)}
  >
    <span class="truncate">
      {session ? titles.value?.[session] || session : 'Choose a session…'}
    </span>
  </Button>
  {#if session}
    <Button
      variant="quiet"
      icon={X}
      label="Review without a session"
      onclick={({ currentTarget }) => dropSession(currentTarget.previousElementSibling)}
    />
  {/if}
</div>

{#if isPicking}
  <SessionPicker
    title="Trace the text to a session"
    onclose={(id) => {
      isPicking = false
      if (id) navigation.open('provenance', id)
    }}
  />
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  input {
    width: 160px;
  }
  span {
    max-width: 22vw;
  }
</style>
