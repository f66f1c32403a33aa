<script lang="ts">
  import type { SeenText } from '../../main/api/types.ts'
  import { formatCount } from '../shared/format.ts'
  import PaneSummary from '../shared/PaneSummary.svelte'
  import TextPane from '../shared/TextPane.svelte'
  import Occasion from './Occasion.svelte'

  const { seen, isTools }: { seen: SeenText; isTools: boolean } = $props()
  const { sessionId, at, client, tokens, bytes, text } = $derived(seen)
</script>

<PaneSummary>
  <p>Last seen <Occasion {sessionId} {at} {client} /></p>
  <p class="note muted">
    <strong>{formatCount(tokens, 'token')}</strong>
    · {formatCount(bytes, 'byte')} · not in the measured total
  </p>
  {#if isTools}
    <p class="note muted">
      That session had these tools and the measurement lacks them. They come from your account, or
      from the client and its options: a session does not say which.
    </p>
  {/if}
</PaneSummary>
<TextPane {text} />

<style>
  .note {
    font-size: var(--size-note);
  }
  strong {
    color: var(--text);
  }
</style>
