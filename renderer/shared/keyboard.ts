import { on } from 'svelte/events'

export const MODIFIER_LABEL = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl '

/** The key pressed with Ctrl or Cmd alone. An open dialog takes the keyboard for itself. */
export function shortcutKey(event: KeyboardEvent): string | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return null
  return document.querySelector('dialog[open]') ? null : event.key.toLowerCase()
}

/** An attachment for a view's search field, which Ctrl+F then goes to. */
export function findShortcut(input: HTMLInputElement): () => void {
  return on(window, 'keydown', (event) => {
    if (shortcutKey(event) !== 'f') return
    event.preventDefault()
    input.focus()
    input.select()
  })
}

/** Moves the focus among `items` for the arrow keys, Home and End, and returns where it went. */
export function moveFocus(
  event: KeyboardEvent,
  items: Iterable<HTMLElement>,
  from: Element | null,
) {
  const all = [...items]
  const index = all.findIndex((item) => item === from)
  const steps: Record<string, number> = { ArrowDown: index + 1, ArrowUp: index - 1 }
  const ends: Record<string, number> = { Home: 0, End: all.length - 1 }
  const to = steps[event.key] ?? (from?.matches(':read-write') ? undefined : ends[event.key])
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return undefined
  event.preventDefault()
  all[to]?.focus()
  return all[to]
}
