/** Plugin manifests, which give skills a prefix and installed plugins their roots. */
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { tableFromJson } from '../../codex/config-files.ts'
import { PLUGIN_MANIFEST_FOLDERS } from '../../codex/footprint.ts'
import { readTextFile } from '../../platform/files.ts'
import type { TomlTable } from '../../platform/toml.ts'
import { byteOrder } from '../order.ts'

const MIGRATED_COMMANDS = join('.codex-plugin', 'migrated-command-skills')
const PORTABLE_SCHEMA = 'https://agent-plugins.org/schemas/'
const SEMVER = /^(\d+\.\d+\.\d+)(?:-([\da-z.-]+))?(?:\+[\da-z.-]+)?$/i

export interface PluginRoot {
  readonly path: string
  readonly plugin: {
    readonly id: string
    readonly prefix: string
    /** Portable plugins have no nested skills, and a command yields to a skill of its name. */
    readonly kind: 'skills' | 'portable' | 'commands'
  }
}

/** Looks up the name of the nearest plugin at or above a folder, and remembers each answer. */
export class Prefixes {
  readonly #byFolder = new Map<string, Promise<string | null>>()

  of(folder: string): Promise<string | null> {
    const prefix = this.#byFolder.get(folder) ?? this.#find(folder)
    this.#byFolder.set(folder, prefix)
    return prefix
  }

  async #find(folder: string): Promise<string | null> {
    const own = nameIn(await readManifest(folder), folder)
    return own ?? (dirname(folder) === folder ? null : this.of(dirname(folder)))
  }
}

/** The skills folders of an installed plugin, `NAME@MARKETPLACE`. */
export async function pluginRoots(id: string, codexHome: string): Promise<PluginRoot[]> {
  const [, name, marketplace] = /^([\w-][\w.-]*)@([\w-]+)$/.exec(id) ?? []
  if (!name || !marketplace) return []
  const folder = await activeVersion(join(codexHome, 'plugins', 'cache', marketplace, name))
  if (folder === null) return []
  const portable = await readJson(join(folder, 'plugin.json'))
  const isPortable =
    typeof portable?.$schema === 'string' && portable.$schema.startsWith(PORTABLE_SCHEMA)
  const manifest = isPortable ? portable : await readManifest(folder)
  const prefix = nameIn(manifest, folder)
  if (prefix === null) return []
  if (isPortable)
    return [{ path: join(folder, 'skills'), plugin: { id, prefix, kind: 'portable' } }]

  const declared = [manifest?.skills]
    .flat()
    .filter((path) => typeof path === 'string')
    .filter((path) => /^\.\/./.test(path) && !path.split('/').includes('..'))
  return [...(declared.length > 0 ? declared : ['skills']), MIGRATED_COMMANDS].map(
    (path): PluginRoot => {
      const kind = path === MIGRATED_COMMANDS ? 'commands' : 'skills'
      return { path: join(folder, path), plugin: { id, prefix, kind } }
    },
  )
}

async function activeVersion(folder: string): Promise<string | null> {
  const versions = (await readdir(folder, { withFileTypes: true }).catch(() => []))
    .filter((entry) => entry.isDirectory() && /^[\w.+-]+$/.test(entry.name))
    .map(({ name }) => name)
  const version = versions.includes('local') ? 'local' : versions.sort(versionOrder).at(-1)
  return version === undefined ? null : join(folder, version)
}

function versionOrder(a: string, b: string): number {
  const [left, right] = [SEMVER.exec(a), SEMVER.exec(b)]
  if (!left || !right) return byteOrder(a, b)
  const padded = (text = '~'): string => text.replace(/\d+/g, (digits) => digits.padStart(20, '0'))
  // A release has no pre-release part, and comes after all that have one.
  return (
    byteOrder(padded(left[1]), padded(right[1])) || byteOrder(padded(left[2]), padded(right[2]))
  )
}

async function readManifest(folder: string): Promise<TomlTable | null> {
  for (const name of PLUGIN_MANIFEST_FOLDERS) {
    const path = join(folder, name, 'plugin.json')
    if ((await stat(path).catch(() => null))?.isFile()) return readJson(path)
  }
  return null
}

/** Codex passes over a manifest that it cannot read. */
async function readJson(path: string): Promise<TomlTable | null> {
  return readTextFile(path)
    .then((text) => (text === null ? null : tableFromJson(text)))
    .catch(() => null)
}

function nameIn(manifest: TomlTable | null, folder: string): string | null {
  const name = manifest?.name ?? ''
  if (manifest === null || typeof name !== 'string') return null
  return name.trim() ? name : basename(folder)
}
