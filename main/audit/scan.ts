import { existsSync, readdirSync, type Dirent } from 'node:fs'
import { join, posix, sep } from 'node:path'
import type { Predictor } from '../agents-md/predictor.ts'
import { foldersBetween } from '../codex/project.ts'
import { errorCode } from '../platform/failure.ts'
import { IgnoredFolders } from './ignored.ts'
import { MAY_BE_FOR_OTHER_AGENT, otherAgentOf } from './other-agents.ts'

const NEVER_ENTERED = new Set(['.git', 'node_modules'])

export const NEARLY_AGENTS_MD = /^agents(?:\.override)?\.md$/i

/** Called often during long work, which it may pause, or end by throwing. */
export type Pace = (done: number, total: number | null) => Promise<void> | undefined

export interface Scan {
  /** Each folder worth a look, before those below it, with the files that made it so. */
  readonly sites: ReadonlyMap<string, readonly string[]>
  readonly unreadable: readonly { readonly folder: string; readonly code: string }[]
  /** Every folder entered, the shallowest first. */
  readonly folders: readonly string[]
  readonly fileCount: number
}

interface Visit {
  readonly folder: string
  readonly ignored: IgnoredFolders
  /** The first part of each name that Codex looks for here. */
  readonly names: ReadonlySet<string>
}

/** Finds the folders that hold instructions. Links to folders are not followed. */
export async function scan(start: string, predictor: Predictor, pace: Pace): Promise<Scan> {
  const sites = new Map<string, string[]>([[start, []]])
  const unreadable: { folder: string; code: string }[] = []
  const note = (folder: string, name: string): void => {
    if (!sites.get(folder)?.push(name)) sites.set(folder, [name])
  }
  const namesAt = async (folder: string): Promise<Set<string>> => {
    const names = predictor.namesOf(await predictor.configs.at(folder))
    return new Set(names.map((name) => name.split('/')[0] ?? name))
  }
  const changesConfig = new Set(['.codex', '.git', ...predictor.configs.markers])
  const startNames = await namesAt(start)
  const queue: Visit[] = [
    { folder: start, ignored: ignoredAbove(start, startNames).entering(start), names: startNames },
  ]
  let fileCount = 0

  for (const [done, visit] of queue.entries()) {
    await pace(done, null)
    const { folder } = visit
    let entries: Dirent[]
    try {
      entries = readdirSync(folder, { withFileTypes: true })
    } catch (error) {
      unreadable.push({ folder, code: errorCode(error) ?? 'unknown' })
      continue
    }
    const holds = (wanted: string): boolean => entries.some(({ name }) => name === wanted)
    const names = entries.some(({ name }) => changesConfig.has(name))
      ? await namesAt(folder)
      : visit.names
    let ignored = holds('.git') ? ignoredIn(folder, names) : visit.ignored
    if (holds('.gitignore')) ignored = ignored.within(folder)

    const prefix = join(folder, sep)
    for (const entry of entries) {
      const path = prefix + entry.name
      // A folder's own config can cut what it inherits.
      if (names.has(entry.name) || NEARLY_AGENTS_MD.test(entry.name) || entry.name === '.codex')
        note(folder, entry.name)
      else if (!entry.isDirectory() && MAY_BE_FOR_OTHER_AGENT.test(entry.name)) {
        const other = otherAgentOf(path.slice(join(start, sep).length - 1).replaceAll(sep, '/'))
        if (other) note(join(path, ...other.name.split('/').map(() => '..')), other.name)
      }
      if (!entry.isDirectory()) fileCount++
      else if (!NEVER_ENTERED.has(entry.name) && !ignored.skips(path))
        queue.push({ folder: path, ignored, names })
    }
  }
  return {
    sites: inTreeOrder(sites),
    unreadable,
    folders: queue.map(({ folder }) => folder),
    fileCount,
  }
}

function ignoredIn(checkout: string, names: ReadonlySet<string>): IgnoredFolders {
  return IgnoredFolders.of(checkout, (path) => {
    const name = posix.basename(path)
    if (names.has(name) || NEARLY_AGENTS_MD.test(name) || path.endsWith('.codex/config.toml'))
      return true
    return MAY_BE_FOR_OTHER_AGENT.test(name) && otherAgentOf(`/${path}`) !== null
  })
}

function ignoredAbove(start: string, names: ReadonlySet<string>): IgnoredFolders {
  const checkout =
    foldersBetween('', start).findLast((folder) => existsSync(join(folder, '.git'))) ?? start
  return foldersBetween(checkout, start)
    .slice(0, -1)
    .reduce((ignored, folder) => ignored.within(folder), ignoredIn(checkout, names))
}

/** The separator sorts before all else, so that `a/b` comes between `a` and `a-b`. */
function inTreeOrder<Value>(byFolder: ReadonlyMap<string, Value>): Map<string, Value> {
  const keyed = [...byFolder].map((site) => ({ site, key: site[0].replaceAll(sep, '\0') }))
  return new Map(keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ site }) => site))
}
