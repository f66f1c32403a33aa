import { constants, unlinkSync } from 'node:fs'
import { access, lstat, mkdtemp, readdir, readlink, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { errorMessage, Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import { isRunning } from '../platform/processes.ts'
import { removeTreeSync } from '../platform/remove.ts'
import { inSlices } from '../platform/turns.ts'

const PREFIX = 'codex-layers-'
const OWNED_BY_PID = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`)
const RANDOM_CHARACTERS = 6
const MAX_NAME_LENGTH = 255
const PADDED_PREFIX = 'cpl'
const REMOVAL = { recursive: true, force: true, maxRetries: 5, retryDelay: 20 }

/** Private temporary folders that are gone when the work, or the process, ends. */
export class Scratch {
  readonly root: string
  readonly #folders: string[]
  readonly #removeAtExit = (): void => {
    try {
      for (const folder of this.#folders.toReversed()) removeTreeSync(folder)
    } catch {
      // Windows keeps the files of a Codex that still runs. The next sweep takes them.
    }
  }

  private constructor(root: string) {
    this.root = root
    this.#folders = [root]
    process.once('exit', this.#removeAtExit)
  }

  static async create(env: Environment): Promise<Scratch> {
    const prefix = join(await parentFolder(env), `${PREFIX}${process.pid}-`)
    return new Scratch(await realpath(await mkdtemp(prefix).catch(cannotPrepare)))
  }

  /** A folder whose path has this many bytes, or as near to that as the system allows. */
  async folderOfLength(bytes: number): Promise<string> {
    const spare = (parent: string): number =>
      bytes - Buffer.byteLength(join(parent, PADDED_PREFIX)) - RANDOM_CHARACTERS
    const usual = join(this.root, '..')
    const parent = spare(usual) >= 0 ? usual : await realpath('/tmp').catch(() => usual)
    const room = MAX_NAME_LENGTH - PADDED_PREFIX.length - RANDOM_CHARACTERS
    const padding = '_'.repeat(Math.min(Math.max(spare(parent), 0), room))
    const folder = await mkdtemp(join(parent, PADDED_PREFIX + padding))
    this.#folders.push(folder)
    return folder
  }

  async remove(): Promise<void> {
    await Promise.all(this.#folders.map(removeFolder)).then(
      () => process.off('exit', this.#removeAtExit),
      // A virus scanner can hold a file for longer than we wait, which spoils no measurement.
      () => undefined,
    )
  }
}

/** There is a link for each skill, and `rm` takes several times as long over those. */
async function removeFolder(folder: string): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
  const links = entries.filter((entry) => entry.isSymbolicLink())
  await inSlices(links, ({ name }) => unlinkSync(join(folder, name))).catch(() => undefined)
  await rm(folder, REMOVAL)
}

/** Names a full disk, a missing temporary folder or an unreadable file. Bugs pass through. */
export function cannotPrepare(error: unknown): never {
  if (!(error instanceof Error) || !('syscall' in error)) throw error
  throw new Failure(
    'shadow-failed',
    `Cannot set up the temporary Codex home for measuring (${errorMessage(error)}). Check that path, or set TMPDIR to a writable folder with free space.`,
    { cause: error },
  )
}

/** Removes what a killed process left: a shadow home holds a copy of the config. */
export async function sweepScratch(env: Environment): Promise<void> {
  const parent = await parentFolder(env)
  for (const name of await readdir(parent).catch(() => [])) {
    const pid = OWNED_BY_PID.exec(name)?.[1]
    if (pid === undefined || isRunning(Number(pid))) continue
    // Anyone can write here, and another user's link could lead to a folder of ours.
    const owner = (await lstat(join(parent, name)).catch(() => null))?.uid
    if (process.getuid && owner !== process.getuid()) continue
    const skills = await readlink(join(parent, name, 'home', 'skills')).catch(() => '')
    const folders = basename(skills).startsWith(PADDED_PREFIX) ? [skills] : []
    for (const folder of [...folders, join(parent, name)])
      await rm(folder, REMOVAL).catch(() => null)
  }
}

async function parentFolder(env: Environment): Promise<string> {
  if (env.TMPDIR) return env.TMPDIR
  // In memory, the copy of the config never reaches a disk and Codex's forty fsyncs cost nothing.
  const isInMemory =
    process.platform === 'linux' &&
    (await access('/dev/shm', constants.W_OK).then(
      () => true,
      () => false,
    ))
  return isInMemory ? '/dev/shm' : tmpdir()
}
