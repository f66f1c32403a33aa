import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { readTextFile } from '../platform/files.ts'
import { isTable, type TomlTable } from '../platform/toml.ts'
import { tableFromJson } from './config-files.ts'
import { PLUGIN_MANIFEST_FOLDERS, type Footprint } from './footprint.ts'

const MANIFESTS = ['', ...PLUGIN_MANIFEST_FOLDERS].map((folder) => join(folder, 'plugin.json'))
const SERVER_FILES = ['.mcp.json', 'mcp.json']

/**
 * The names of the MCP servers that a plugin (`NAME@MARKETPLACE`) brings. Codex has no switch for
 * all of them at once, so this errs towards too many: every installed version, every spelling.
 */
export async function surveyPlugin(
  id: string,
  codexHome: string,
  footprint: Footprint,
): Promise<string[]> {
  const folder = pluginFolder(id, codexHome)
  if (folder === null) return []
  const [versions] = await Promise.all([readdir(folder).catch(() => []), footprint.skills(folder)])
  const servers = await Promise.all(
    versions.map((version) => serversOf(join(folder, version), footprint)),
  )
  return [...new Set(servers.flat())].sort()
}

/** The folder that holds a plugin's versions. */
export function pluginFolder(id: string, codexHome: string): string | null {
  const [, name, marketplace] = /^([^/\\]+)@([^/\\@]+)$/.exec(id) ?? []
  return name && marketplace ? join(codexHome, 'plugins', 'cache', marketplace, name) : null
}

/** Errs towards yes, as above. */
export async function hasHooksOrApps(folder: string): Promise<boolean> {
  for (const version of await readdir(folder).catch(() => [])) {
    const root = join(folder, version)
    const names = await readdir(root).catch(() => [])
    if (names.some((name) => /^(hooks|hooks\.json|\.app\.json)$/.test(name))) return true
    for (const manifest of MANIFESTS) {
      const text = await readTextFile(join(root, manifest)).catch(() => null)
      if (/"(hooks|apps)"\s*:/.test(text ?? '')) return true
    }
  }
  return false
}

async function serversOf(root: string, footprint: Footprint): Promise<string[]> {
  const read = async (file: string): Promise<TomlTable> => {
    const path = resolve(root, file)
    footprint.files(path)
    try {
      return tableFromJson((await readTextFile(path)) ?? '{}')
    } catch {
      // Codex cannot start a server from a file that it cannot read either.
      return {}
    }
  }
  const declared = (await Promise.all(MANIFESTS.map(read))).flatMap(
    (manifest) => manifest.mcpServers ?? [],
  )
  const files = [...SERVER_FILES, ...declared.filter((item) => typeof item === 'string')]
  const lists = [...declared.filter(isTable), ...(await Promise.all(files.map(read)))]
  return lists.flatMap((list) => Object.keys(isTable(list.mcpServers) ? list.mcpServers : list))
}
