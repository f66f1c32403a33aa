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
  const [spelling] = Object.hasOwn(projects, key)
    ? [key]
    : Object.keys(projects)
        .filter((other) => trustKey(other, platform) === key)
        .sort()
  const entry = spelling === undefined ? undefined : projects[spelling]
  return isTable(entry) ? entry : undefined
}
