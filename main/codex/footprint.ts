import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { realPathOf } from '../platform/files.ts'
import { sha256 } from '../platform/hash.ts'
import { inSlices } from '../platform/turns.ts'
import type { WatchList } from '../platform/watch.ts'

// Codex's own limits for one skills root.
const MAX_DEPTH = 6
const MAX_FOLDERS = 2000
const MAX_LINK_HOPS = 8

export const PLUGIN_MANIFEST_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin']
const SKILL_FILES = new Set(['SKILL.md', 'openai.yaml', 'plugin.json'])

type Walk = Pick<Footprint, 'fingerprint' | 'watchList'>

/** Folder trees that have been walked. Surveys of the same moment share them. */
export type Walks = Map<string, Promise<Walk>>

/** Collects what a prompt depends on: a signature of each input, and where to watch for changes. */
export class Footprint {
  readonly #signatures = new Map<string, string>()
  readonly #watched = new Map<string, Set<string> | true>()
  readonly #walks: Walks

  constructor(walks: Walks = new Map()) {
    this.#walks = walks
  }

  get watchList(): WatchList {
    return this.#watched
  }

  get fingerprint(): string {
    return sha256([...this.#signatures].sort(([a], [b]) => (a < b ? -1 : 1)).join('\0'))
  }

  value(name: string, value: unknown): void {
    const withBigInts = (_key: string, item: unknown): unknown =>
      typeof item === 'bigint' ? item.toString() : item
    this.#signatures.set(name, JSON.stringify(value, withBigInts))
  }

  files(...paths: readonly string[]): void {
    for (const path of paths) {
      const stats = this.watch(path)
      if (stats) this.#signatures.set(path, signatureOf(stats))
    }
  }

  /** Every file below a folder, as for rules and agent roles. */
  tree(root: string): Promise<void> {
    return this.#include(`tree ${root}`, root, () => true)
  }

  /** What Codex reads below a skills root. Its own `.system` follows from the Codex version. */
  skills(root: string): Promise<void> {
    return this.#include(`skills ${root}`, root, (name) => SKILL_FILES.has(name))
  }

  /** Watches a path, there or not, and whatever it links to. Returns what is behind it. */
  watch(path: string, hops = 0): Stats | null {
    const stats = orNull(() => lstatSync(path, { throwIfNoEntry: false }))
    if (!stats) {
      if (stats === null) this.value(path, 'unreadable')
      this.#watchFromNearestFolder(path)
      return null
    }
    this.#watchName(path)
    if (!stats.isSymbolicLink()) return stats
    const target = orNull(() => resolve(realpathSync.native(dirname(path)), readlinkSync(path)))
    this.value(`link ${path}`, target)
    return target !== null && hops < MAX_LINK_HOPS ? this.watch(target, hops + 1) : null
  }

  async #include(key: string, root: string, counts: (fileName: string) => boolean): Promise<void> {
    if (!this.watch(root)?.isDirectory()) return
    const walk = this.#walks.get(key) ?? new Footprint().#walk(root, counts)
    this.#walks.set(key, walk)
    const { fingerprint, watchList } = await walk
    // An empty folder gives the same prompt as a missing one.
    if (fingerprint !== new Footprint().fingerprint) this.#signatures.set(key, fingerprint)
    for (const [folder, names] of watchList) {
      if (names === true) this.#watched.set(folder, true)
      else for (const name of names) this.#watchName(join(folder, name))
    }
  }

  async #walk(root: string, counts: (fileName: string) => boolean): Promise<Walk> {
    // A Map is walked in the order of insertion, so this is breadth first, as Codex is.
    const depths = new Map([[root, 0]])
    await inSlices(depths, ([folder, depth]) => {
      for (const child of this.#list(folder, counts)) {
        // Past Codex's limits by a skill's own folders, such as agents/ and a plugin's manifest.
        const isInReach = depth <= MAX_DEPTH && depths.size < MAX_FOLDERS * 3
        if (isInReach && !depths.has(child)) depths.set(child, depth + 1)
      }
    })
    return { fingerprint: this.fingerprint, watchList: this.watchList }
  }

  /** Signs the files of one folder, and returns its folders. */
  #list(folder: string, counts: (fileName: string) => boolean): string[] {
    this.#watched.set(folder, true)
    const folders: string[] = []
    for (const entry of orNull(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name)
      if (entry.name.startsWith('.') && !PLUGIN_MANIFEST_FOLDERS.includes(entry.name)) continue
      if (entry.isDirectory()) folders.push(path)
      else if (entry.isSymbolicLink() && this.watch(path)?.isDirectory()) {
        // By its real path, so that a loop of links ends.
        folders.push(realPathOf(path))
      } else if (counts(entry.name)) this.files(path)
    }
    return folders.sort()
  }

  #watchFromNearestFolder(path: string): void {
    const parent = dirname(path)
    const isThere =
      this.#watched.has(parent) ||
      orNull(() => statSync(parent, { throwIfNoEntry: false }))?.isDirectory()
    if (isThere || parent === path) this.#watchName(path)
    else this.#watchFromNearestFolder(parent)
  }

  #watchName(path: string): void {
    const names = this.#watched.get(dirname(path)) ?? new Set()
    if (names !== true) this.#watched.set(dirname(path), names.add(basename(path)))
  }
}

function orNull<Value>(read: () => Value): Value | null {
  try {
    return read()
  } catch {
    return null
  }
}

function signatureOf(stats: Stats): string {
  if (stats.isDirectory()) return 'folder'
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`
}
