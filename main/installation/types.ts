/** What the Settings view and the `doctor` and `uninstall` commands show. */

export interface Ailment {
  readonly id: string
  /** `problem`: Codex or this app does not work as you set it up. */
  readonly severity: 'problem' | 'warning'
  readonly title: string
  readonly cause: string
  /** Where it is put right, in the window and on the command line. */
  readonly remedy: {
    readonly view: 'prompt' | 'proxy' | 'provenance' | null
    readonly command: string | null
  }
}

export interface Removal {
  /** Of Codex's own files. Empty when they hold nothing of ours. */
  readonly diff: string
  /** What is deleted once the app has closed. */
  readonly files: readonly string[]
  /** The names of the saved setups, which go with those files. */
  readonly setups: readonly string[]
  readonly removesLoginItem: boolean
  /** They keep the proxy's address, and have to be resumed. */
  readonly liveConversations: number
}
