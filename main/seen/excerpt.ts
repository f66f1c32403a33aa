/** The few things that these views need from a session, read from the start of its file. */
import type { ContextEntry, Entry } from '../sessions/transcript/entries.ts'

const HOOK_LAYER = 'hooks.additional_context'

/** How much of a session's text `turns` reads. */
const MAX_BYTES = 2_000_000

/** `opening` ends at the user's first word. */
export type Extent = 'opening' | 'turns'

interface HookText {
  readonly events: readonly string[]
  readonly text: string
  /** When its turn began. */
  readonly at: number
}

export interface Excerpt {
  /** What came before the user's first word. Null when there is no such word. */
  readonly opening: readonly Pick<ContextEntry, 'label' | 'role' | 'text'>[] | null
  readonly hookTexts: readonly HookText[]
}

/** Codex records no event for a hook's text, but each event has its own place in a turn. */
const EVENTS_AFTER: Partial<Record<ContextEntry['kind'] | 'start', readonly string[]>> = {
  start: ['SessionStart'],
  user: ['UserPromptSubmit'],
  'tool-call': ['PreToolUse', 'PostToolUse'],
  'tool-output': ['PreToolUse', 'PostToolUse'],
}

export async function excerptOf(entries: AsyncIterable<Entry>, extent: Extent): Promise<Excerpt> {
  const opening: NonNullable<Excerpt['opening']>[number][] = []
  const hookTexts: HookText[] = []
  let previous: keyof typeof EVENTS_AFTER = 'start'
  let hasStarted = false
  let [at, bytes] = [0, 0]
  for await (const entry of entries) {
    if (entry.type === 'turn') at = entry.at
    if (entry.type === 'turn' || entry.type === 'compaction') previous = 'start'
    if (entry.type !== 'item') continue
    const { kind, label, role, text } = entry
    hasStarted ||= kind === 'user'
    bytes += entry.bytes
    if (bytes > MAX_BYTES || (hasStarted && extent === 'opening')) break
    if (!hasStarted) opening.push({ label, role, text })
    if (entry.isRetained) continue
    if (label === HOOK_LAYER) hookTexts.push({ text, at, events: EVENTS_AFTER[previous] ?? [] })
    else if (kind !== 'instructions') previous = kind
  }
  return { opening: hasStarted ? opening : null, hookTexts }
}
