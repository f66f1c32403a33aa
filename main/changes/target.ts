/** A write makes dozens of these calls, and a promised one takes many times as long as it works. */
import {
  accessSync,
  constants,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { errorCode, Failure } from '../platform/failure.ts'
import { isAbsent } from '../platform/files.ts'
import type { Step } from './change.ts'

/** Where a write to `path` lands. Unlike realpath, it follows links to files not yet there. */
export function resolveTarget(path: string): string {
  const real = unlessAbsent(() => realpathSync.native(path))
  if (real !== null) return real
  if (dirname(path) === path) return path
  const folder = resolveTarget(dirname(path))
  const entry = join(folder, basename(path))
  const isLink = unlessAbsent(() => lstatSync(entry))?.isSymbolicLink()
  return isLink ? resolveTarget(resolve(folder, readlinkSync(entry))) : entry
}

/** As Codex names a file: by its real path, as far as that exists. */
export function canonical(path: string): string {
  try {
    return resolveTarget(path)
  } catch {
    return path
  }
}

export function targetOf({ path, isLinkItself }: Step): string {
  return isLinkItself ? join(resolveTarget(dirname(path)), basename(path)) : resolveTarget(path)
}

/** Null for a link too, whose mode and owner say nothing of the file that replaces it. */
export function fileAt(target: string): Stats | null {
  const stats = unlessAbsent(() => lstatSync(target))
  return stats?.isSymbolicLink() ? null : stats
}

export function unlessAbsent<Value>(attempt: () => Value): Value | null {
  try {
    return attempt()
  } catch (error) {
    if (isAbsent(error)) return null
    throw error
  }
}

/** Refuses files that must not be replaced, and notes each one's mode and missing folders. */
export function inspectTargets(steps: readonly Step[], codexHome: string): Step[] {
  const pathsByTarget = new Map<string, string>()
  const inspected: Step[] = []
  for (const step of steps) {
    const target = targetOf(step)
    const twin = pathsByTarget.get(target)
    if (twin !== undefined) {
      throw new Failure(
        'same-file',
        `${step.path} and ${twin} are links to one file. Change them one at a time.`,
      )
    }
    pathsByTarget.set(target, step.path)

    const stats = fileAt(target)
    if (stats) checkReplaceable(step.path, target, stats)
    const ownFolder = outermostMissing(dirname(target))
    checkWritable(dirname(ownFolder ?? target))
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
function checkReplaceable(path: string, target: string, stats: Stats): void {
  if ((stats.mode & 0o222) === 0) throw readOnly(path)
  checkWritable(target)
  if (stats.nlink > 1) {
    throw new Failure(
      'hard-linked',
      `${path} has other names (hard links), which would keep the old text. Use symbolic links for them, then try again.`,
    )
  }
}

function checkWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK)
  } catch (error) {
    throw isDenied(error) ? readOnly(path) : error
  }
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '')
}

function readOnly(path: string): Failure {
  return new Failure('read-only', `${path} is read-only. Make it writable, then try again.`)
}

function outermostMissing(folder: string): string | undefined {
  if (dirname(folder) === folder || unlessAbsent(() => statSync(folder))) return undefined
  return outermostMissing(dirname(folder)) ?? folder
}
