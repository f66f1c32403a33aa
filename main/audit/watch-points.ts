import { join, resolve } from 'node:path'
import { userConfigPath } from '../codex/config-files.ts'
import { Footprint } from '../codex/footprint.ts'
import { AGENTS_FILES } from '../codex/project.ts'
import { sha256 } from '../platform/hash.ts'
import type { WatchPoints } from '../platform/state-watch.ts'
import type { AuditResult } from './audit.ts'
import type { ProjectRequest } from './project.ts'

/** Up to here a scan is so quick that any change may start one, which finds new folders too. */
const MAX_FILES_WATCHED_CLOSELY = 5000
const MAX_FOLLOWED_FILES = 1000
const ALSO_MATTERS = ['.codex', 'config.toml', '.git', '.gitignore', 'CLAUDE.md']

export async function auditWatchPoints(
  { homes, project, profile }: ProjectRequest,
  audit: () => Promise<AuditResult>,
): Promise<WatchPoints> {
  const result = await audit().catch(String)
  const footprint = new Footprint()
  const follow = (paths: string[]) => Promise.all(paths.map((path) => footprint.watch(path)))
  const inHome = [...AGENTS_FILES, ...(profile === null ? [] : [`${profile}.config.toml`])]
  await follow([project, userConfigPath(homes), ...inHome.map((name) => join(homes.codex, name))])
  if (typeof result === 'string') return { list: footprint.watchList, state: result }

  const { root, hashes, scanned, ...rest } = result.audit
  // These may be links to anywhere, and the config may lie above the scanned folders.
  await follow([
    join(root, '.codex', 'config.toml'),
    ...hashes.slice(0, MAX_FOLLOWED_FILES).map(({ path }) => resolve(root, path)),
  ])
  const list = new Map(footprint.watchList)
  const names = new Set([...result.watch.names, ...ALSO_MATTERS])
  for (const folder of result.watch.folders) {
    const known = list.get(folder) ?? []
    const isClose = known === true || scanned.files <= MAX_FILES_WATCHED_CLOSELY
    list.set(folder, isClose || new Set([...known, ...names]))
  }
  return { list, state: sha256(JSON.stringify([root, hashes, rest])) }
}
