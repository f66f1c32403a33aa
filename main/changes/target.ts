import { constants, type Stats } from 'node:fs'
import { access, lstat, readlink, realpath, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { errorCode, Failure } from '../platform/failure.ts'
import { isAbsent } from '../platform/files.ts'
import type { Step } from './change.ts'

/** Where a write to `path` lands. Unlike realpath, it follows links to files not yet there. */
export async function resolveTarget(path: string): Promise<string> {
  const real = await unlessAbsent(realpath(path))
  if (real !== null) return real
  if (dirname(path) === path) return path
  const folder = await resolveTarget(dirname(path))
  const entry = join(folder, basename(path))
  // Whatever stops readlink, there is no link to follow.
  const link = await readlink(entry).catch(() => null)
  return link === null ? entry : resolveTarget(resolve(folder, link))
}

export async function targetOf({ path, isLinkItself }: Step): Promise<string> {
  return isLinkItself
    ? join(await resolveTarget(dirname(path)), basename(path))
    : resolveTarget(path)
}

/** Null for a link too, whose mode and owner say nothing of the file that replaces it. */
export async function fileAt(target: string): Promise<Stats | null> {
  const stats = await unlessAbsent(lstat(target))
  return stats?.isSymbolicLink() ? null : stats
}

export async function unlessAbsent<Value>(attempt: Promise<Value>): Promise<Value | null> {
  try {
    return await attempt
  } catch (error) {
    if (isAbsent(error)) return null
    throw error
  }
}

/** Refuses files that must not be replaced, and notes each one's mode and missing folders. */
export async function inspectTargets(steps: readonly Step[], codexHome: string): Promise<Step[]> {
  const pathsByTarget = new Map<string, string>()
  const inspected: Step[] = []
  for (const step of steps) {
    const target = await targetOf(step)
    const twin = pathsByTarget.get(target)
    if (twin !== undefined) {
      throw new Failure(
        'same-file',
        `${step.path} and ${twin} are links to one file. Change them one at a time.`,
      )
    }
    pathsByTarget.set(target, step.path)

    const stats = await fileAt(target)
    if (stats) await checkReplaceable(step.path, target, stats)
    const ownFolder = await outermostMissing(dirname(target))
    await checkWritable(dirname(ownFolder ?? target))
    const newMode = step.mode ?? (step.path.startsWith(codexHome + sep) ? 0o600 : undefined)
    inspected.push({
      ...step,
      mode: stats ? stats.mode & 0o7777 : newMode,
      ownFolder: ownFolder ?? step.ownFolder,
    })
  }
  return inspected
}

/** A rename ignores the file's own permissions, and so does root; hence these checks. */
async function checkReplaceable(path: string, target: string, stats: Stats): Promise<void> {
  if ((stats.mode & 0o222) === 0) throw readOnly(path)
  await checkWritable(target)
  if (stats.nlink > 1) {
    throw new Failure(
      'hard-linked',
      `${path} has other names (hard links), which would keep the old text. Use symbolic links for them, then try again.`,
    )
  }
}

async function checkWritable(path: string): Promise<void> {
  await access(path, constants.W_OK).catch((error: unknown) => {
    throw isDenied(error) ? readOnly(path) : error
  })
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '')
}

function readOnly(path: string): Failure {
  return new Failure('read-only', `${path} is read-only. Make it writable, then try again.`)
}

async function outermostMissing(folder: string): Promise<string | undefined> {
  if (dirname(folder) === folder || (await unlessAbsent(stat(folder)))) return undefined
  return (await outermostMissing(dirname(folder))) ?? folder
}
