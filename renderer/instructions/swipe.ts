import type { Attachment } from 'svelte/attachments'
import { on } from 'svelte/events'

const DRAG_PX = 60
const WHEEL_PX = 80
/** A touchpad goes on sending events after the fingers lift. A gap this long ends a gesture. */
const GESTURE_GAP_MS = 200
const CONTROLS = 'input, button, dialog:not(.editor)'
/** Where a mouse or pen drag selects text. A finger needs a long press for that. */
const TEXT = '.cm-editor, [data-text]'

const selectedText = () => getSelection()?.toString() ?? ''

/** Calls `step` once for each sideways swipe of a touchpad, a finger or the pointer. */
export function swipe(step: (direction: 1 | -1) => void): Attachment<HTMLElement> {
  return (surface) => {
    let start: { x: number; y: number; selected: string } | null = null
    let wheel = { x: 0, y: 0, at: -Infinity, isSpent: false }

    function press({ target, pointerType, button, clientX: x, clientY: y }: PointerEvent) {
      const ignored = pointerType === 'touch' ? CONTROLS : `${CONTROLS}, ${TEXT}`
      const isSwipe = button === 0 && !(target as Element).closest(ignored)
      start = isSwipe ? { x, y, selected: selectedText() } : null
    }

    function release({ clientX, clientY }: PointerEvent) {
      if (!start) return
      const [x, y] = [start.x - clientX, start.y - clientY]
      const hasSelected = ![start.selected, ''].includes(selectedText())
      start = null
      if (!hasSelected && isSideways(x, y, DRAG_PX)) step(x > 0 ? 1 : -1)
    }

    function scroll({ target, deltaX, deltaY, timeStamp }: WheelEvent) {
      if ((target as Element).closest('input, dialog:not(.editor)')) return
      if (timeStamp - wheel.at > GESTURE_GAP_MS) wheel = { x: 0, y: 0, at: 0, isSpent: false }
      wheel = { ...wheel, x: wheel.x + deltaX, y: wheel.y + deltaY, at: timeStamp }
      if (wheel.isSpent || !isSideways(wheel.x, wheel.y, WHEEL_PX)) return
      wheel.isSpent = true
      step(wheel.x > 0 ? 1 : -1)
    }

    const stops = [
      on(surface, 'pointerdown', press),
      on(window, 'pointerup', release),
      on(window, 'pointercancel', () => (start = null)),
      on(surface, 'wheel', scroll, { passive: true }),
    ]
    return () => stops.forEach((stop) => stop())
  }
}

function isSideways(x: number, y: number, distance: number): boolean {
  return Math.abs(x) >= distance && Math.abs(x) > 2 * Math.abs(y)
}
