<script lang="ts">
  import Info from '@lucide/svelte/icons/info'
  import type { Stack } from '../../main/api/types.ts'
  import Confirm from './Confirm.svelte'
  import { formatCount } from './format.ts'

  interface Props {
    mcp: Stack['mcp']
    notes?: Stack['notes']
    /** How long the consent to start the servers lasts, in a sentence or two. */
    consent: string
    onstart: () => void
  }

  const { mcp, notes = [], consent, onstart }: Props = $props()
  const servers = $derived(formatCount(mcp.servers.length, 'MCP server'))
  let isAsking = $state(false)

  function answer(isConfirmed: boolean) {
    isAsking = false
    if (isConfirmed) onstart()
  }
</script>

{#if mcp.servers.length + notes.length > 0}
  <ul class="muted" aria-label="Limits of this measurement">
    {#if mcp.servers.length > 0}
      <li>
        <Info />
        {#if mcp.started}
          Measured with {servers} started.
        {:else}
          <span>
            The tools of {servers} are not counted.
            <button type="button" class="link" onclick={() => (isAsking = true)}>
              Measure with MCP servers started…
            </button>
          </span>
        {/if}
      </li>
    {/if}
    {#each notes as note, index (index)}<li><Info />{note}</li>{/each}
  </ul>
{/if}

{#if isAsking}
  <Confirm title="Start {servers}?" action="Start and measure" onanswer={answer}>
    <p>
      To list their tools, Codex runs or connects to each of these servers with your permissions, as
      it does in a session. They may use the network and change files.
    </p>
    <p><code>{mcp.servers.join(', ')}</code></p>
    <p>{consent}</p>
  </Confirm>
{/if}

<style>
  ul {
    display: grid;
    gap: 2px;
    font-size: var(--size-note);
  }
  li {
    display: flex;
    gap: 5px;
  }
  li > :global(svg) {
    width: 12px;
    height: 17px;
    margin-left: -1px;
  }
</style>
