import type { BigIntStats, Dirent } from 'node:fs'
import { lstat, readdir, readlink, realpath, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { isAbsent } from '../platform/files.ts'
import { sha256 } from '../platform/hash.ts'
import type { WatchList } from '../platform/watch.ts'

// Codex's own limits for one skills root.
const MAX_DEPTH = 6
const MAX_FOLDERS = 2000
const MAX_LINK_HOPS = 8

export const PLUGIN_MANIFEST_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin']
const SKILL_FILES = new Set(['SKILL.md', 'openai.yaml', 'plugin.json'])

/** Collects what a prompt depends on: a signature of each input, and where to watch for changes. */
export class Footprint {
  readonly #signatures = new Map<string, string>()
  readonly #watched = new Map<string, Set<string> | true>()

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

  async file(path: string): Promise<void> {
    const stats = await this.watch(path)
    if (stats) this.#signatures.set(path, signatureOf(stats))
  }

  /** Watches a path, there or not, and whatever it links to. Returns what is behind it. */
  async watch(path: string, hops = 0): Promise<BigIntStats | null> {
    const stats = await lstat(path, { bigint: true }).catch((error: unknown) => {
      if (!isAbsent(error)) this.value(path, 'unreadable')
      return null
    })
    if (stats === null) {
      await this.#watchFromNearestFolder(path)
      return null
    }
    this.#watchName(path)
    if (!stats.isSymbolicLink()) return stats
    const target = await linkTarget(path)
    this.value(`link ${path}`, target)
    return target !== null && hops < MAX_LINK_HOPS ? this.watch(target, hops + 1) : null
  }

  /** Every file below a folder, as for rules and agent roles. */
  tree(root: string): Promise<void> {
    return this.#walk(root, () => true)
  }

  /** What Codex reads below a skills root. Its own `.system` follows from the Codex version. */
  skills(root: string): Promise<void> {
    return this.#walk(root, (name) => SKILL_FILES.has(name))
  }

  async #walk(root: string, counts: (fileName: string) => boolean): Promise<void> {
    if (!(await this.watch(root))?.isDirectory()) return
    const visited = new Set<string>()
    let level = [root]
    // One more than Codex's depth, for the agents/ and manifest folders of the deepest skills.
    for (let depth = 0; depth <= MAX_DEPTH + 1 && level.length > 0; depth++) {
      // The limit counts folders opened for skills; ours are up to three for each of those.
      const folders = level.sort().slice(0, Math.max(0, MAX_FOLDERS * 3 - visited.size))
      const unseen = folders.filter((folder) => !visited.has(folder) && visited.add(folder))
      level = (await Promise.all(unseen.map((folder) => this.#list(folder, counts)))).flat()
    }
  }

  /** Signs the files of one folder, and returns its folders. */
  async #list(folder: string, counts: (fileName: string) => boolean): Promise<string[]> {
    const entries = await readdir(folder, { withFileTypes: true }).catch((): Dirent[] => [])
    this.#watched.set(folder, true)
    const folders: string[] = []
    await Promise.all(
      entries.map(async (entry) => {
        const path = join(folder, entry.name)
        if (entry.name.startsWith('.') && !PLUGIN_MANIFEST_FOLDERS.includes(entry.name)) return
        if (entry.isDirectory()) folders.push(path)
        else if (entry.isSymbolicLink() && (await this.watch(path))?.isDirectory()) {
          // By its real path, so that a loop of links ends.
          folders.push(await realpath(path).catch(() => path))
        } else if (counts(entry.name)) await this.file(path)
      }),
    )
    return folders
  }

  async #watchFromNearestFolder(path: string): Promise<void> {
    const parent = dirname(path)
    const isThere =
      this.#watched.has(parent) || (await stat(parent).catch(() => null))?.isDirectory()
    if (isThere || parent === path) this.#watchName(path)
    else await this.#watchFromNearestFolder(parent)
  }

  #watchName(path: string): void {
    const names = this.#watched.get(dirname(path)) ?? new Set()
    if (names !== true) this.#watched.set(dirname(path), names.add(basename(path)))
  }
}

async function linkTarget(path: string): Promise<string | null> {
  try {
    return resolve(await realpath(dirname(path)), await readlink(path))
  } catch {
    return null
  }
}

function signatureOf(stats: BigIntStats): string {
  if (stats.isDirectory()) return 'folder'
  return `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`
}
