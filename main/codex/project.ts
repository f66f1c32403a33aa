import { statSync, type Stats } from 'node:fs'
import { realpath, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { errorMessage, Failure } from '../platform/failure.ts'
import { isAbsent } from '../platform/files.ts'
import type { TomlTable } from '../platform/toml.ts'
import { stringsOf } from './config-files.ts'

export const AGENTS_FILES = ['AGENTS.override.md', 'AGENTS.md']

/** The folder as Codex sees it when started there: by its real path. */
export async function realFolder(path: string): Promise<string> {
  try {
    const real = await realpath(path)
    if ((await stat(real)).isDirectory()) return real
  } catch (error) {
    const cause = isAbsent(error) ? 'does not exist' : `cannot be read (${errorMessage(error)})`
    throw new Failure('bad-project', `The folder ${path} ${cause}.`)
  }
  throw new Failure('bad-project', `${path} is a file. Choose the folder that Codex starts in.`)
}

export function rootMarkers(config: TomlTable): string[] {
  return stringsOf(config.project_root_markers) ?? ['.git']
}

/** From `top` down to `bottom`, or from the file system's root if `top` is not above it. */
export function foldersBetween(top: string, bottom: string): string[] {
  const folders = [bottom]
  for (let folder = bottom; folder !== top && dirname(folder) !== folder;) {
    folder = dirname(folder)
    folders.push(folder)
  }
  return folders.reverse()
}

/** The folders from the project's root down to `cwd`, as far up as AGENTS.md or config reaches. */
export function projectFolders(cwd: string, markers: readonly string[]): string[] {
  const folders = foldersBetween('', cwd)
  const marks = folders.map((folder) => markOf(folder, markers))
  return folders.slice(marks.lastIndexOf(marks.includes('root') ? 'root' : 'empty-git'))
}

/** An empty `.git` folder is a root for AGENTS.md, but not for config files. */
export function markOf(folder: string, markers: readonly string[]): 'root' | 'empty-git' | null {
  const found = markers.filter((name) => statOf(join(folder, name)))
  if (found.length === 0) return null
  return found.some((name) => name !== '.git' || isCheckout(folder)) ? 'root' : 'empty-git'
}

export function isCheckout(folder: string): boolean {
  const git = statOf(join(folder, '.git'))
  return !!git && (!git.isDirectory() || !!statOf(join(folder, '.git', 'HEAD')))
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}
