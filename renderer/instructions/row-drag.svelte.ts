interface Held {
  readonly from: number
  readonly rowHeight: number
  /** The pointer's distance from the top of the list when it took hold. */
  readonly grabbedAt: number
  readonly offset: number
}

/** Dragging one of a list's equally high rows by a handle inside it. */
export class RowDrag {
  held = $state.raw<Held | null>(null)
  readonly #ondrop: (from: number, to: number) => unknown

  constructor(ondrop: (from: number, to: number) => unknown) {
    this.#ondrop = ondrop
  }

  /** Spread these on the handle of the row at `index`. */
  handle(index: number) {
    return {
      onpointerdown: (event: PointerEvent) => this.#grab(event, index),
      onpointermove: (event: PointerEvent) => this.#follow(event),
      onpointerup: () => this.#drop(),
      onlostpointercapture: () => this.cancel(),
    }
  }

  /** How far the row at `index` is drawn from its place, in pixels. */
  shiftOf(index: number): number {
    if (!this.held) return 0
    const { from, offset, rowHeight } = this.held
    const to = destination(this.held)
    if (index === from) return offset
    if (index > from && index <= to) return -rowHeight
    return index < from && index >= to ? rowHeight : 0
  }

  cancel(): void {
    this.held = null
  }

  #grab(event: PointerEvent, from: number): void {
    if (event.button !== 0) return
    const { handle, row, y } = locate(event)
    handle.setPointerCapture(event.pointerId)
    this.held = { from, rowHeight: row.offsetHeight, grabbedAt: y, offset: 0 }
  }

  #follow(event: PointerEvent): void {
    if (!this.held) return
    const { from, rowHeight, grabbedAt } = this.held
    const { row, count, y } = locate(event)
    const [highest, lowest] = [-from * rowHeight, (count - 1 - from) * rowHeight]
    this.held = { ...this.held, offset: Math.min(lowest, Math.max(highest, y - grabbedAt)) }
    row.scrollIntoView({ block: 'nearest' })
  }

  #drop(): void {
    if (this.held) this.#ondrop(this.held.from, destination(this.held))
    this.cancel()
  }
}

function destination({ from, offset, rowHeight }: Held): number {
  return from + Math.round(offset / rowHeight)
}

function locate({ currentTarget, clientY }: PointerEvent) {
  const handle = currentTarget as HTMLElement
  const row = handle.closest('li')!
  const list = row.parentElement!
  const y = clientY - list.getBoundingClientRect().top
  return { handle, row, count: list.children.length, y }
}
