import { FolderWatcher, type WatchList } from './watch.ts'

/** Where to watch, and a value that differs whenever something that matters has changed. */
export interface WatchPoints {
  readonly list: WatchList
  readonly state: string
}

/** Tells when some state on disk has changed, and follows the files as they point to others. */
export class StateWatch {
  readonly #look: () => Promise<WatchPoints>
  readonly #onChange: () => void
  readonly #folders = new FolderWatcher(() => void this.check().catch(() => this.#tellOfFailure()))
  #state: string | undefined
  #checked: Promise<void> = Promise.resolve()
  #isCheckDue = false

  constructor(look: () => Promise<WatchPoints>, onChange: () => void) {
    this.#look = look
    this.#onChange = onChange
  }

  check(): Promise<void> {
    if (this.#isCheckDue) return this.#checked
    this.#isCheckDue = true
    const look = () => this.#compare()
    // One look that fails must not be the last.
    return (this.#checked = this.#checked.then(look, look))
  }

  close(): Promise<void> {
    return this.#folders.close()
  }

  async #compare(): Promise<void> {
    this.#isCheckDue = false
    const { list, state } = await this.#look()
    if (this.#state !== undefined && this.#state !== state) this.#onChange()
    this.#state = state
    await this.#folders.watch(list)
  }

  /** Whoever is told reads for itself, and so learns why the look failed. */
  #tellOfFailure(): void {
    this.#state = ''
    this.#onChange()
  }
}
