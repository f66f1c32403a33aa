<script lang="ts">
  import type { Size } from '../../main/api/types.ts'
  import { formatCount, formatShare } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'

  const { size, facts }: { size: Size; facts: readonly string[] } = $props()
  const { stack } = getWorkspace()
  const totals = $derived(stack.value?.totals)
  const share = $derived(totals ? [`${formatShare(size.tokens, totals.tokens)} of the prompt`] : [])
</script>

<p class="muted">
  <strong>{formatCount(size.tokens, 'token')}</strong>
  · {[formatCount(size.bytes, 'byte'), ...share, ...facts].join(' · ')}
</p>

<style>
  p {
    font-size: var(--size-note);
  }
  strong {
    color: var(--text);
  }
</style>
