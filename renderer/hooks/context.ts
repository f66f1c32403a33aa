import type { Hook, HookContext } from '../../main/api/types.ts'

export function contextKey({ sessionId, events, text }: HookContext): string {
  return JSON.stringify([sessionId, events, text])
}

export function eventsOf({ events }: HookContext): string {
  return events.join(' or ') || 'Unknown event'
}

/** What a background hook prints arrives later, so its place says nothing. */
export function couldHaveSent({ event, isAsync, skipped }: Hook, { events }: HookContext): boolean {
  return !skipped && (isAsync || events.includes(event))
}
