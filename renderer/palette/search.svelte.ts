const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }

/** What has been typed into one opening of the palette. Keys are kept until the list can act. */
export class Search {
  query = $state('')
  /** How far the arrow keys have gone from the best match. */
  steps = $state(0)
  isEntered = $state(false)
  /** The element id of the option that Enter would run. */
  activeId = $state<string>()
  readonly close: () => void

  constructor(close: () => void) {
    this.close = close
  }

  type(query: string): void {
    this.query = query
    this.steps = 0
    this.isEntered = false
  }

  press(event: KeyboardEvent): void {
    // These keys belong to the input method. Safari ends a composition before it reports Enter.
    if (event.isComposing || event.keyCode === 229) return
    const step = STEPS[event.key]
    if (step) {
      this.steps += step
      this.isEntered = false
    } else if (event.key === 'Enter') this.isEntered = true
    else if (event.key === 'Escape' || (event.key === 'k' && (event.ctrlKey || event.metaKey)))
      this.close()
    else if (event.key !== 'Tab') return
    event.preventDefault()
  }
}
