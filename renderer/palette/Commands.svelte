<script lang="ts">
  import { formatCount } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import SafetyConfirm from '../trim/SafetyConfirm.svelte'
  import CommandRow from './CommandRow.svelte'
  import { listCommands } from './commands.ts'
  import { findMatches } from './matches.ts'
  import type { Search } from './search.svelte.ts'
  import { Sources } from './sources.svelte.ts'
  import type { Command } from './types.ts'

  const { id, search }: { id: string; search: Search } = $props()
  const workspace = getWorkspace()
  const sources = new Sources(workspace)

  const matches = $derived(findMatches(listCommands(workspace, sources), search.query))
  const isSearching = $derived(search.query.trim() !== '')
  const groups = $derived(
    Map.groupBy(matches.entries(), ([, { command }]) => (isSearching ? 'Matches' : command.group)),
  )
  const active = $derived(((search.steps % matches.length) + matches.length) % matches.length)
  const command = $derived(matches[active]?.command)
  const namesView = $derived(
    command?.group === 'View' && command.name.toLowerCase().startsWith(search.query.toLowerCase()),
  )

  let asked = $state.raw<Command | null>(null)

  function choose(chosen: Command) {
    if (chosen.asksAbout) asked = chosen
    else run(chosen)
  }

  function answer(isConfirmed: boolean) {
    const chosen = asked
    asked = null
    if (isConfirmed && chosen) run(chosen)
  }

  function run(chosen: Command) {
    search.close()
    chosen.run()
  }

  $effect(() => {
    search.activeId = command && `${id}-${active}`
  })

  // An early Enter waits for the whole list, so that it never runs what merely loaded first.
  // A view called by name does not, since Settings must open even while Codex hangs.
  $effect(() => {
    if (!search.isEntered || !(sources.isRead || namesView)) return
    search.isEntered = false
    const chosen = command
    if (chosen) queueMicrotask(() => choose(chosen))
  })
</script>

<div
  {id}
  class="scroller"
  role="listbox"
  tabindex="-1"
  aria-label="Commands"
  aria-busy={!sources.isRead}
  hidden={!command}
>
  {#each groups as [group, members] (group)}
    <div role="group" aria-label={group} class={{ titled: !isSearching }}>
      {#each members as [index, match] (index)}
        <CommandRow
          id="{id}-{index}"
          {match}
          isActive={index === active}
          showsGroup={isSearching}
          onpoint={() => (search.steps = index)}
          onrun={() => choose(match.command)}
        />
      {/each}
    </div>
  {/each}
</div>
{#if !command && sources.isRead}
  <p class="none muted">Nothing matches. Try the name of a view, a layer, a setup or a key.</p>
{/if}
<p class="foot muted">
  <span class="truncate" role="status">
    {sources.isRead ? formatCount(matches.length, 'command') : 'Reading the switches…'}
    {#if sources.failure}<span title={sources.failure}>
        · Some are missing: {sources.failure}
      </span>{/if}
  </span>
  {#if command}<span class="figure"><kbd>Enter</kbd> {command.effect}</span>{/if}
</p>

{#if asked?.asksAbout}<SafetyConfirm levers={[asked.asksAbout]} onanswer={answer} />{/if}

<style>
  .scroller {
    max-height: min(396px, 62vh);
    padding: 6px;
    border-top: 1px solid var(--line-strong);
    outline: none;
    scroll-padding: 32px 0 6px;
  }
  .titled::before {
    content: attr(aria-label) / '';
    display: block;
    padding: 8px 10px 4px;
    color: var(--text-muted);
    font-size: var(--size-small);
    font-weight: 500;
  }
  .none {
    padding: 28px 16px;
    border-top: 1px solid var(--line-strong);
    text-align: center;
  }
  .foot {
    display: flex;
    justify-content: space-between;
    gap: 16px;
    padding: 8px 16px;
    border-top: 1px solid var(--line-strong);
    font-size: var(--size-note);
  }
  kbd {
    color: var(--text-soft);
    font: inherit;
    font-weight: 600;
  }
</style>
