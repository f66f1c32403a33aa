import { basename, dirname, extname, join, normalize } from 'node:path'
import type { FSWatcher } from 'chokidar'
import { ownTurn } from './turns.ts'
import { foldedName } from './spelling.ts'

/** For each folder, the names in it that matter, such as `a.md` or `*.md`; `true` when any may. */
export type WatchList = ReadonlyMap<string, ReadonlySet<string> | true>

// One save is several events: write, rename, chmod.
const SETTLE_MS = 12
/** chokidar reads all of a watcher's folders at once, which holds up the event loop. */
const FOLDERS_A_WATCHER = 100

/**
 * Watches folders, never files alone, so that a save by rename and a file that does not exist yet
 * are both seen. A call means "look again", not that anything has changed.
 */
export class FolderWatcher {
  readonly #onStir: () => void
  #list: WatchList = new Map()
  readonly #watchers = new Set<FSWatcher>()
  #timer: NodeJS.Timeout | undefined
  #endStart: (() => void) | undefined
  #isClosed = false
  #hasLostFolder = false

  constructor(onStir: () => void) {
    this.#onStir = onStir
  }

  /** Resolves once the list is being watched. One call at a time. */
  async watch(list: WatchList): Promise<void> {
    const isSameFolders =
      list.size === this.#list.size && [...list.keys()].every((folder) => this.#list.has(folder))
    this.#list = list
    if (isSameFolders && !this.#hasLostFolder) return
    this.#hasLostFolder = false
    const earlier = [...this.#watchers]
    const folders = [...list.keys()]
    for (let from = 0; from < folders.length; from += FOLDERS_A_WATCHER)
      await this.#start(new Set(folders.slice(from, from + FOLDERS_A_WATCHER)))
    await this.#stop(earlier)
    // Something may have changed between the caller's look and now.
    this.#stir()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#endStart?.()
    clearTimeout(this.#timer)
    await this.#stop([...this.#watchers])
  }

  async #start(folders: ReadonlySet<string>): Promise<void> {
    const { watch } = await import('chokidar')
    if (this.#isClosed) return
    const watcher = watch([...folders], {
      depth: 0,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      // The folder's own events name its files, so chokidar needs no watch on each of those.
      // Its paths have forward slashes on Windows too.
      ignored: (path) => !folders.has(normalize(path)),
    })
    this.#watchers.add(watcher)
    // Raw events come at once and are never dropped; chokidar's own are throttled.
    watcher.on('raw', (event, name, details) => {
      const { watchedPath = dirname(name ?? '') } = details as { watchedPath?: string }
      this.#notice(event, normalize(watchedPath), name && basename(name))
    })
    // A folder that cannot be watched, for lack of inotify watches say, is still read on focus.
    watcher.on('error', () => undefined)
    await new Promise<void>((resolve) => {
      // A watcher that is closed while it starts never becomes ready.
      this.#endStart = resolve
      watcher.once('ready', resolve)
    })
  }

  async #stop(watchers: readonly FSWatcher[]): Promise<void> {
    for (const [index, watcher] of watchers.entries()) {
      if (index > 0) await ownTurn()
      this.#watchers.delete(watcher)
      await watcher.close()
    }
  }

  #notice(event: string, folder: string, name: string | null): void {
    const names = this.#list.get(folder)
    if (names === undefined) return
    // A folder that is moved or deleted reports its own name. Its watch does not follow the path.
    const isFolderGone =
      event === 'rename' &&
      !!name &&
      (name === basename(folder) || this.#list.has(join(folder, name)))
    this.#hasLostFolder ||= isFolderGone
    if (isFolderGone || names === true || !name) return this.#stir()
    // On macOS and Windows, `agents.md` is the AGENTS.md that Codex reads.
    const matching = [name, `*${extname(name)}`].map(foldedName)
    if ([...names].some((wanted) => matching.includes(foldedName(wanted)))) this.#stir()
  }

  #stir(): void {
    if (this.#isClosed) return
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined
      this.#onStir()
    }, SETTLE_MS)
  }
}
