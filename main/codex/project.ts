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

function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder)
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)]
}

/**
 * The folders from the project's root down to `cwd`. An empty `.git` folder is a root for
 * AGENTS.md but not for config files, so this reaches as far up as either does.
 */
export async function projectFolders(cwd: string, markers: readonly string[]): Promise<string[]> {
  const ancestors = ancestorsOf(cwd)
  const marks = await Promise.all(ancestors.map((folder) => markOf(folder, markers)))
  const root = marks.indexOf(marks.includes('root') ? 'root' : 'empty-git')
  return ancestors.slice(0, Math.max(root, 0) + 1).reverse()
}

async function markOf(
  folder: string,
  markers: readonly string[],
): Promise<'root' | 'empty-git' | null> {
  let mark: 'empty-git' | null = null
  for (const marker of markers) {
    const stats = await stat(join(folder, marker)).catch(() => null)
    if (stats === null) continue
    if (marker !== '.git' || !stats.isDirectory()) return 'root'
    if (await stat(join(folder, marker, 'HEAD')).catch(() => null)) return 'root'
    mark = 'empty-git'
  }
  return mark
}
