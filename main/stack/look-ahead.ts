import { setTimeout as delay } from 'node:timers/promises'
import type { Walks } from '../codex/footprint.ts'
import type { Surroundings } from '../codex/survey.ts'
import type { Measurer } from './measurer.ts'
import type { Stack, Toggle } from './types.ts'

/** Long enough for the page to paint before other work takes a core. */
const LOOK_AHEAD_DELAY_MS = 60

/**
 * Measures each switch in its other position ahead of time. A click then finds both its check
 * and its result in the cache. `first` is the switch most likely to be next.
 */
export async function lookAhead(
  stack: Stack,
  first: string | undefined,
  { measurer, homes }: Surroundings & { readonly measurer: Measurer },
  signal: AbortSignal,
): Promise<void> {
  const toggles = new Map<string, Toggle>()
  for (const { control } of stack.rows) {
    if (control.kind === 'switch') toggles.set(control.toggle.id, control.toggle)
  }
  const inOrder = [...toggles.values()].sort(
    (a, b) => Number(b.id === first) - Number(a.id === first),
  )
  try {
    await delay(LOOK_AHEAD_DELAY_MS, undefined, { signal })
    const { withToggle } = await import('./switching.ts')
    // Should a skill change meanwhile, the look after each run keeps that result out of the cache.
    const walks: Walks = new Map()
    for (const { id, isOn } of inOrder) {
      const overlay = await withToggle(id, isOn ? 'off' : 'on', homes)
      await measurer.measure({ ...stack.target, overlay }, signal, { walks, isGuess: true })
    }
  } catch {
    // The click meets the same trouble, and that is the time to show it.
  }
}
