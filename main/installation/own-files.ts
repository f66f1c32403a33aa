/** The files that only this app uses. The data folder may be one that holds others too. */
import { open, readdir, readlink, rm, rmdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { errorCode, errorMessage, Failure } from '../platform/failure.ts'
import type { Environment, Homes } from '../platform/homes.ts'
import { isRunning } from '../platform/processes.ts'
import { otherServer, servingMarks } from './serving.ts'

const DATABASE =
  /^(?:(?:history|settings|setups|provenance|cache)\.db|sessions-[\da-f]{16}\.sqlite)(?:\.damaged-\d+)?(?:-setup|-new)?(?:-wal|-shm|-journal|\.untold)?$/
const ELECTRON_FOLDER = 'electron'
/** Chromium writes these into every profile, so a folder of the user's with that name is safe. */
const PROFILE_MARKS = ['Local State', 'Preferences', 'SingletonLock', 'GPUCache', 'Crashpad']

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => [])

export async function ownFiles(homes: Homes, env: Environment): Promise<string[]> {
  const profile = join(homes.data, ELECTRON_FOLDER)
  // The launcher keeps a Node here when the system's is too old.
  const node = join(env.XDG_CACHE_HOME || join(homes.user, '.cache'), 'codex-prompt-layers/node-24')
  const [inData, inProfile, inNode] = await Promise.all([homes.data, profile, node].map(namesIn))
  return [
    ...inData!.filter((name) => DATABASE.test(name)).map((name) => join(homes.data, name)),
    ...(inProfile!.some((name) => PROFILE_MARKS.includes(name)) ? [profile] : []),
    ...(inNode!.length > 0 ? [node] : []),
  ]
}

export async function removeOwnFiles(homes: Homes, env: Environment): Promise<string[]> {
  const paths = await ownFiles(homes, env)
  const marks = (await servingMarks(homes)).map(({ path }) => path)
  for (const path of [...paths, ...marks]) {
    await rm(path, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) => {
      throw new Failure('unwritable', `Cannot delete ${path} (${errorMessage(error)}).`)
    })
  }
  // Only an empty folder goes.
  for (const folder of [join(homes.data, ELECTRON_FOLDER), homes.data, ...paths.map(dirname)])
    await rmdir(folder).catch(() => undefined)
  return paths
}

/** On Windows, Chromium's lock is a file that it keeps open and that names no process. */
export function isProfileHeld(homes: Homes): Promise<boolean> {
  return open(join(homes.data, ELECTRON_FOLDER, 'lockfile'), 'r+').then(
    (file) => file.close().then(() => false),
    (error: unknown) => errorCode(error) === 'EBUSY',
  )
}

/** Another process that shows the app. Elsewhere than on Windows, that lock is a link to HOST-PID. */
export async function runningWindow(homes: Homes): Promise<number | null> {
  const lock = await readlink(join(homes.data, ELECTRON_FOLDER, 'SingletonLock')).catch(() => '')
  const pid = Number(/-(\d+)$/.exec(lock)?.[1])
  return pid > 0 && pid !== process.pid && isRunning(pid) ? pid : otherServer(homes)
}
