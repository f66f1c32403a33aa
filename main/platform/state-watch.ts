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
  readonly #folders = new FolderWatcher(() => void this.check())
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
    return (this.#checked = this.#checked.then(async () => {
      this.#isCheckDue = false
      const { list, state } = await this.#look()
      if (this.#state !== undefined && this.#state !== state) this.#onChange()
      this.#state = state
      await this.#folders.watch(list)
    }))
  }

  close(): Promise<void> {
    return this.#folders.close()
  }
}
