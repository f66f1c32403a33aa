<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Attachment } from 'svelte/attachments'
  import { on } from 'svelte/events'
  import type { Lever } from '../../main/api/types.ts'
  import GroupHeading from '../shared/GroupHeading.svelte'
  import { moveFocus } from '../shared/keyboard.ts'
  import LeverRow from './LeverRow.svelte'
  import { placeAll, placeLate, SECTIONS, type Place } from './sections.ts'
  import type { Ticks } from './ticks.svelte.ts'

  interface Props {
    levers: readonly Lever[]
    ticks: Ticks
    onrelease: (lever: Lever) => Promise<void>
    /** What follows the levers. */
    children: Snippet
  }

  const { levers, ticks, onrelease, children }: Props = $props()
  /** No row moves while the pointer or the focus is in the list. */
  let isHeld = $state(false)
  let focusedId = $state<string>()
  let places: Place[] = []

  const sections = $derived.by(() => {
    places = isHeld ? placeLate(places, levers) : placeAll(levers)
    return Object.entries(SECTIONS)
      .map(([section, heading]) => ({
        ...heading,
        members: places.flatMap(([id, place]) =>
          place === section ? levers.filter((lever) => lever.id === id) : [],
        ),
      }))
      .filter(({ members }) => members.length > 0)
  })
  const tabStop = $derived(levers.find(({ id }) => id === focusedId) ?? sections[0]?.members[0])

  const follow: Attachment<HTMLElement> = (list) => {
    // A frame later, when the focus has arrived wherever it was going.
    const look = () => requestAnimationFrame(() => (isHeld = list.matches(':hover, :focus-within')))
    const ends = [
      on(list, 'pointerenter', () => (isHeld = true)),
      on(list, 'focusin', () => (isHeld = true)),
      on(list, 'pointerleave', look),
      on(list, 'focusout', look),
      on(list, 'keydown', (event) =>
        moveFocus(
          event,
          list.querySelectorAll<HTMLElement>('[data-item]'),
          event.target as Element,
        ),
      ),
    ]
    return () => ends.forEach((end) => end())
  }
</script>

<section class="scroller" aria-label="Levers" {@attach follow}>
  {#each sections as { title, aside, members } (title)}
    <div>
      <GroupHeading {title} {aside} />
      <ul aria-label={title}>
        {#each members as lever (lever.id)}
          <LeverRow
            {lever}
            isTicked={ticks.has(lever)}
            isTabStop={lever === tabStop}
            onfocus={() => (focusedId = lever.id)}
            ontick={(isTicked) => ticks.set(lever, isTicked)}
            onrelease={() => onrelease(lever)}
          />
        {/each}
      </ul>
    </div>
  {/each}
  {@render children()}
</section>

<style>
  section {
    scroll-padding-block: 56px 40px;
  }
</style>
