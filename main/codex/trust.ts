/** How Codex finds a folder's entry in `[projects]`. */
import { isTable, type TomlTable } from '../platform/toml.ts'
import { tableOf } from './config-files.ts'

/** The key that Codex writes for a folder, and tries first. On Windows A to Z are in lower case. */
export function trustKey(folder: string, platform = process.platform): string {
  return platform === 'win32' ? folder.replace(/[A-Z]+/g, (part) => part.toLowerCase()) : folder
}

export function trustEntry(
  config: TomlTable,
  folder: string,
  platform = process.platform,
): TomlTable | undefined {
  const projects = tableOf(config.projects)
  const key = trustKey(folder, platform)
  const isAsKeyed = platform !== 'win32' || Object.hasOwn(projects, key)
  const spelling = isAsKeyed ? key : windowsSpellings(projects).get(key)?.[0]
  const entry = spelling === undefined ? undefined : projects[spelling]
  return isTable(entry) ? entry : undefined
}

/** An audit asks about thousands of folders, and a config can list as many. */
const spellings = new WeakMap<TomlTable, Map<string, string[]>>()

function windowsSpellings(projects: TomlTable): Map<string, string[]> {
  const byKey =
    spellings.get(projects) ??
    Map.groupBy(Object.keys(projects).sort(), (folder) => trustKey(folder, 'win32'))
  spellings.set(projects, byKey)
  return byKey
}
