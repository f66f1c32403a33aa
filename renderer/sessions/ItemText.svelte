<script lang="ts">
  import { onMount } from 'svelte'
  import type { Outputs, SessionItem } from '../../main/api/types.ts'
  import { formatCount } from '../shared/format.ts'
  import { SOURCE_CLASSES } from '../shared/source-classes.ts'
  import TextPane from '../shared/TextPane.svelte'
  import { Resource } from '../state/resource.svelte.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { sessionId, item }: { sessionId: string; item: SessionItem } = $props()
  const { api } = getWorkspace()
  const content = new Resource<Outputs['session.text']>()

  onMount(() => void content.load(api.call('session.text', { id: sessionId, ref: item.ref })))
</script>

<!-- The text comes after its row has opened, and has to be brought into view again. -->
<div
  class="item"
  {@attach (element) => {
    if (content.value) element.scrollIntoView({ block: 'nearest' })
  }}
>
  <div class="about muted">
    <p><code>{item.label}</code> · {SOURCE_CLASSES[item.class].rule}</p>
    {#if content.error}
      <p role="alert">{content.error.message}</p>
    {:else if !content.value}
      <p role="status" aria-busy="true">Reading…</p>
    {:else if content.value.isCut}
      <p>Only the start of its {formatCount(item.bytes, 'byte')} is shown.</p>
    {:else if content.value.text === ''}
      <p>The session’s file holds no readable text for this.</p>
    {/if}
  </div>
  {#if content.value?.text}<TextPane text={content.value.text} />{/if}
</div>

<style>
  .item {
    scroll-margin-top: var(--fold-height);
  }
  .about {
    padding: 8px var(--gutter);
    background: var(--bg-subtle);
    font-size: var(--size-note);
    overflow-wrap: anywhere;
  }
</style>
