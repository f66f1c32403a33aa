<script lang="ts">
  import type { Snippet } from 'svelte'
  import Scroller from '../editor/Scroller.svelte'

  /** The lower part of a dialog. Its height is fixed, so the controls above it stay in place. */
  const { label, isBusy, children }: { label: string; isBusy: boolean; children: Snippet } =
    $props()
</script>

<div class="frame" aria-busy={isBusy}>
  <Scroller {label}><div class="parts">{@render children()}</div></Scroller>
</div>

<style>
  .frame {
    display: flex;
    flex-direction: column;
    height: min(500px, 100vh - 240px);
    margin: 0 -20px -18px;
    border-top: var(--hairline);
  }
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    padding: 12px 20px 18px;
  }
</style>
