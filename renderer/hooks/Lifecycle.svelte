<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import X from '@lucide/svelte/icons/x'
  import type { Hook } from '../../main/api/types.ts'

  interface Props {
    hooks: readonly Hook[]
    selected: Hook | undefined
    onselect: (key: string) => void
  }

  const { hooks, selected, onselect }: Props = $props()

  const IN_ORDER = [
    'SessionStart',
    'UserPromptSubmit',
    'PreModelRequest',
    'PostModelRequest',
    'PreToolUse',
    'PermissionRequest',
    'PostToolUse',
    'SubagentStart',
    'SubagentStop',
    'PreCompact',
    'PostCompact',
    'Interrupt',
    'Stop',
    'SessionEnd',
  ]
  const ALWAYS_DRAWN = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'Stop', 'SessionEnd']

  const stages = $derived(
    [...new Set([...IN_ORDER, ...hooks.map(({ event }) => event)])]
      .map((event) => ({ event, hooks: hooks.filter((hook) => hook.event === event) }))
      .filter(({ event, hooks }) => hooks.length > 0 || ALWAYS_DRAWN.includes(event)),
  )
</script>

<!-- The list below is the keyboard's way to the same hooks. -->
<ol aria-label="Hooks along a session">
  {#each stages as { event, hooks } (event)}
    <li>
      <div class="marks">
        {#each hooks as hook (hook.key)}
          <button
            type="button"
            tabindex="-1"
            class={{ skipped: hook.skipped }}
            title="{hook.skipped?.label ?? 'Runs'}: {hook.action}"
            aria-current={hook === selected}
            onclick={() => onselect(hook.key)}
          >
            {#if hook.skipped}<X size={13} />{:else}<Check size={13} />{/if}
          </button>
        {:else}
          <span class="none"></span>
        {/each}
      </div>
      <span class={['event', { muted: hooks.length === 0 }]} title={event}>
        {#each event.split(/(?=[A-Z])/) as word, index (index)}{word}<wbr />{/each}
      </span>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: flex;
    margin: 4px 0 0;
    padding: 0;
    background: linear-gradient(var(--line-strong) 0 0) 0 12px / 100% 1px no-repeat;
    list-style: none;
    font-size: var(--size-note);
  }

  li {
    display: grid;
    flex: 1 1 0;
    grid-template-rows: minmax(26px, auto);
    align-content: start;
    gap: 4px;
    min-width: 0;
    text-align: center;
  }

  .event {
    padding: 0 3px;
    overflow: hidden;
    line-height: 1.2;
    text-overflow: ellipsis;
  }

  .marks {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 4px;
    max-height: 54px;
    padding: 1px;
    overflow: hidden;
  }

  button {
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    border: 1px solid;
    border-radius: 50%;
    background: var(--good-bg);
    color: var(--good);
  }

  .skipped {
    background: var(--warning-bg);
    color: var(--warning);
  }

  [aria-current='true'] {
    box-shadow: 0 0 0 1px;
  }

  .none {
    width: 7px;
    height: 7px;
    margin: 8px;
    border-radius: 50%;
    background: var(--line-strong);
  }
</style>
