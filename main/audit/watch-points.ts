import type { Dirent } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve, sep } from 'node:path'
import { userConfigPath } from '../codex/config-files.ts'
import { projectConfigPath } from '../codex/effective-config.ts'
import { Footprint } from '../codex/footprint.ts'
import { AGENTS_FILES } from '../codex/project.ts'
import { mapInBatches } from '../platform/turns.ts'
import { sha256 } from '../platform/hash.ts'
import type { WatchPoints } from '../platform/state-watch.ts'
import type { AuditResult } from './audit.ts'
import { otherAgentOf } from './other-agents.ts'
import type { ProjectRequest } from './project.ts'
import { NEARLY_AGENTS_MD } from './scan.ts'

/** Up to here a scan is so quick that any new folder may start one. */
const MAX_FILES_WATCHED_CLOSELY = 5000
const MAX_FOLLOWED_FILES = 1000
const ALSO_MATTERS = ['.codex', 'config.toml', '.git', '.gitignore', 'CLAUDE.md']

export interface AuditWatchPoints extends WatchPoints {
  /** When any of it last changed, in milliseconds since 1970. */
  readonly changedAt: number
}

/** Looks at what an audit rested on, without scanning again. `result` is null if it failed. */
export async function auditWatchPoints(
  request: ProjectRequest,
  result: AuditResult | null,
): Promise<AuditWatchPoints> {
  const followed = followedFiles(request, result)
  const footprint = new Footprint()
  for (const path of [request.project, ...followed]) footprint.watch(path)
  const list = new Map(footprint.watchList)
  const folders = result?.watch.folders ?? []
  const names = new Set([...(result?.watch.names ?? []), ...ALSO_MATTERS])
  const isClose = result !== null && result.audit.scanned.files <= MAX_FILES_WATCHED_CLOSELY
  for (const folder of folders) {
    const known = list.get(folder) ?? []
    list.set(folder, isClose || known === true || new Set([...known, ...names]))
  }

  const matters = (entry: Dirent): boolean =>
    names.has(entry.name) ||
    (isClose &&
      (entry.isDirectory() ||
        NEARLY_AGENTS_MD.test(entry.name) ||
        otherAgentOf(pathOf(entry).replaceAll(sep, '/')) !== null))
  const entries = await mapInBatches(folders, async (folder) =>
    (await readdir(folder, { withFileTypes: true }).catch(() => [])).filter(matters),
  )
  const files = entries.flat().filter((entry) => !entry.isDirectory())
  const [exists, fileTimes, folderTimes] = await Promise.all([
    changeTime(request.project).then(Boolean),
    mapInBatches([...followed, ...files.map(pathOf)], changeTime),
    mapInBatches(isClose ? folders : [], changeTime),
  ])
  const now = Date.now() + 1
  return {
    list,
    state: sha256(JSON.stringify([exists, entries.flat().map(pathOf), fileTimes])),
    // A file server's clock can be ahead, and its files would then always seem newly changed.
    changedAt: Math.max(0, ...[...fileTimes, ...folderTimes].filter((time) => time <= now)),
  }
}

/** These may be links to anywhere, and a config may lie above the scanned folders. */
function followedFiles(
  { homes, project, profile }: ProjectRequest,
  result: AuditResult | null,
): string[] {
  const inHome = [...AGENTS_FILES, ...(profile === null ? [] : [`${profile}.config.toml`])]
  const { root = project, hashes = [] } = result?.audit ?? {}
  return [
    userConfigPath(homes),
    projectConfigPath(root),
    ...inHome.map((name) => join(homes.codex, name)),
    ...hashes.slice(0, MAX_FOLLOWED_FILES).map(({ path }) => resolve(root, path)),
  ]
}

function pathOf({ parentPath, name }: Dirent): string {
  return join(parentPath, name)
}

function changeTime(path: string): Promise<number> {
  return stat(path).then(
    ({ ctimeMs }) => ctimeMs,
    () => 0,
  )
}
