import { lstatSync, readFileSync } from 'node:fs'
import { basename, dirname, join, resolve, toNamespacedPath } from 'node:path'
import { realPathOf } from '../platform/files.ts'
import { errorMessage } from '../platform/failure.ts'
import { isTable, valueAt, type KeyPath, type TomlTable } from '../platform/toml.ts'
import {
  managedConfigPath,
  mergeTables,
  readConfigFile,
  readProfile,
  systemFolder,
  userConfigPath,
  type ConfigFile,
  type Overlay,
} from './config-files.ts'
import { isCheckout, markOf, rootMarkers, statOf } from './project.ts'
import type { Surroundings } from './survey.ts'
import { trustEntry } from './trust.ts'

const MAX_GIT_POINTER_BYTES = 64 * 1024

const NOT_FOR_PROJECTS = new Set([
  'model_provider',
  'model_providers',
  'openai_base_url',
  'chatgpt_base_url',
  'notify',
  'profile',
  'profiles',
  'otel',
  'project_root_markers',
])

export type Trust = 'trusted' | 'untrusted' | null

export interface ConfigLayer {
  readonly scope: 'system' | 'user' | 'profile' | 'project' | 'managed'
  readonly path: string
  /** With paths made absolute, and for a project without the keys that it cannot set. */
  readonly table: TomlTable
}

/** A `.codex` folder on the way to the start folder; it need not hold a config file. */
export interface ProjectLayer extends ConfigLayer {
  /** The folder that holds `.codex`. */
  readonly folder: string
  /** Codex ignores the config of a folder that is not trusted. */
  readonly isTrusted: boolean
  /** Why the file cannot be read. In a trusted folder this stops Codex from starting. */
  readonly problem: string | null
}

export interface EffectiveConfig {
  readonly table: TomlTable
  /** The layers in force, lowest first. */
  readonly layers: readonly ConfigLayer[]
  /** From the root down, trusted or not. */
  readonly projectLayers: readonly ProjectLayer[]
  /** The nearest folder with a root marker, else the folder itself: where AGENTS.md begins. */
  readonly root: string
  /** Where project config begins. Unlike `root`, it looks past a `.git` folder with no HEAD. */
  readonly configRoot: string
  /** The folder's own entry in `[projects]`, else its repository's. */
  readonly trust: Trust
}

export interface ConfigOptions {
  readonly profile: string | null
  /** Planned files. */
  readonly overlay?: Overlay
  /** Takes a project with no entry for trusted, as it is on its developers' machines but not in CI. */
  readonly assumeTrusted?: boolean
}

/** What a folder takes over from those above it. */
interface Place {
  readonly root: string | null
  readonly configRoot: string | null
  /** The git checkout; for a worktree, the main one. */
  readonly repository: string | null
  /** Folders with a `.codex`, from `configRoot` down. */
  readonly holders: readonly string[]
}

const NOWHERE: Place = { root: null, configRoot: null, repository: null, holders: [] }

/**
 * The config that Codex would use in any folder, without running it. One instance is one moment:
 * each file is read once, and a further folder costs three `stat` calls.
 */
export class EffectiveConfigs {
  /** All that holds without a project. */
  readonly personal: Pick<EffectiveConfig, 'table' | 'layers'>
  readonly markers: readonly string[]
  readonly #read: (path: string) => Promise<ConfigFile>
  readonly #codexHome: string
  readonly #options: ConfigOptions
  readonly #places = new Map<string, Place>()
  readonly #files = new Map<string, Promise<Pick<ProjectLayer, 'table' | 'problem'>>>()
  readonly #merged = new Map<string, TomlTable>()

  /** Fails when the user's config or the profile is broken. */
  static async load(
    { env, homes }: Surroundings,
    options: ConfigOptions,
  ): Promise<EffectiveConfigs> {
    const { profile, overlay } = options
    const read = (path: string): Promise<ConfigFile> => readConfigFile(path, homes, overlay)
    const layer = async (scope: ConfigLayer['scope'], file: Promise<ConfigFile>) => {
      const { path, table } = await file
      return { scope, path, table }
    }
    const managed = managedConfigPath()
    const layers = await Promise.all([
      layer('system', read(join(systemFolder(env), 'config.toml'))),
      layer('user', read(userConfigPath(homes))),
      ...(profile === null ? [] : [layer('profile', readProfile(profile, homes, overlay))]),
      ...(managed === null ? [] : [layer('managed', read(managed))]),
    ])
    return new EffectiveConfigs(layers, read, homes.codex, options)
  }

  private constructor(
    layers: readonly ConfigLayer[],
    read: (path: string) => Promise<ConfigFile>,
    codexHome: string,
    options: ConfigOptions,
  ) {
    this.personal = { layers, table: mergeTables(...layers.map(({ table }) => table)) }
    this.markers = rootMarkers(this.personal.table)
    this.#read = read
    this.#codexHome = realPathOf(codexHome)
    this.#options = options
  }

  /** `folder` is absolute and real, as `realFolder` gives it. */
  async at(folder: string): Promise<EffectiveConfig> {
    const place = this.#placeOf(folder)
    const configRoot = place.configRoot ?? folder
    const projectLayers = await Promise.all(
      place.holders.map((holder) => this.#projectLayer(holder, configRoot, place.repository)),
    )
    const layers = [
      ...this.personal.layers.filter(({ scope }) => scope !== 'managed'),
      ...projectLayers.filter(({ isTrusted }) => isTrusted),
      ...this.personal.layers.filter(({ scope }) => scope === 'managed'),
    ]
    const key = layers.map(({ path }) => path).join('\0')
    const table = this.#merged.get(key) ?? mergeTables(...layers.map((layer) => layer.table))
    this.#merged.set(key, table)
    // On Windows this look-up also takes a key that starts with \\?\, and that for config does not.
    const keys = [folder, place.repository].flatMap((path) =>
      path === null ? [] : [...new Set([toNamespacedPath(path), path])],
    )
    const [entry] = entriesOf(table, keys)
    const root = place.root ?? folder
    return { table, layers, projectLayers, root, configRoot, trust: trustOf(entry) }
  }

  async #projectLayer(
    folder: string,
    configRoot: string,
    repository: string | null,
  ): Promise<ProjectLayer> {
    const path = projectConfigPath(folder)
    const file =
      this.#files.get(path) ??
      this.#read(path).then(
        ({ table }) => ({ table: allowedInProject(table), problem: null }),
        (error: unknown) => ({ table: {}, problem: errorMessage(error) }),
      )
    this.#files.set(path, file)
    const trust = entriesOf(this.personal.table, [folder, configRoot, repository])
      .map(trustOf)
      .find((level) => level !== null)
    const isTrusted = trust ? trust === 'trusted' : this.#options.assumeTrusted === true
    return { scope: 'project', path, folder, isTrusted, ...(await file) }
  }

  #placeOf(folder: string): Place {
    const known = this.#places.get(folder)
    if (known) return known
    const above = dirname(folder) === folder ? NOWHERE : this.#placeOf(dirname(folder))
    const mark = markOf(folder, this.markers)
    const isConfigRoot = mark === 'root'
    const inherited = isConfigRoot || above.configRoot === null ? [] : above.holders
    const place = {
      root: mark ? folder : above.root,
      configRoot: isConfigRoot ? folder : above.configRoot,
      repository: !isCheckout(folder)
        ? above.repository
        : statOf(join(folder, '.git'))?.isDirectory()
          ? folder
          : mainCheckoutOf(folder),
      holders: this.#holdsConfig(folder) ? [...inherited, folder] : inherited,
    }
    this.#places.set(folder, place)
    return place
  }

  #holdsConfig(folder: string): boolean {
    const dotCodex = join(folder, '.codex')
    const isThere =
      statOf(dotCodex)?.isDirectory() ?? this.#options.overlay?.has(projectConfigPath(folder))
    return isThere === true && realPathOf(dotCodex) !== this.#codexHome
  }
}

export function projectConfigPath(folder: string): string {
  return join(folder, '.codex', 'config.toml')
}

/** The layer whose value of the key counts. */
export function layerSetting(
  layers: readonly ConfigLayer[],
  key: KeyPath,
): ConfigLayer | undefined {
  return layers.findLast(({ table }) => valueAt(table, key) !== undefined)
}

/** The folder that git keeps a checkout's index in, or null. */
export function gitFolderOf(checkout: string): string | null {
  const dotGit = join(checkout, '.git')
  return statOf(dotGit)?.isDirectory() ? dotGit : followPointer(dotGit, 'gitdir:')
}

/** A worktree shares the trust of its main checkout, if that one knows it too. A submodule has none. */
function mainCheckoutOf(worktree: string): string | null {
  const gitFolder = gitFolderOf(worktree)
  if (gitFolder === null || basename(dirname(gitFolder)) !== 'worktrees') return null
  const common = dirname(dirname(gitFolder))
  const isSame = (a: string | null, b: string): boolean =>
    a !== null && realPathOf(a) === realPathOf(b)
  const isRegistered =
    isSame(followPointer(join(gitFolder, 'gitdir')), join(worktree, '.git')) &&
    isSame(followPointer(join(gitFolder, 'commondir')), common) &&
    isSame(gitFolderOf(dirname(common)), common)
  return isRegistered ? dirname(common) : null
}

function followPointer(path: string, prefix = ''): string | null {
  try {
    const stats = lstatSync(path)
    if (!stats.isFile() || stats.size > MAX_GIT_POINTER_BYTES) return null
    const text = readFileSync(path, 'utf8').trim()
    return text.startsWith(prefix) ? resolve(dirname(path), text.slice(prefix.length).trim()) : null
  } catch {
    return null
  }
}

function entriesOf(config: TomlTable, folders: readonly (string | null)[]): TomlTable[] {
  return folders
    .map((folder) => (folder === null ? undefined : trustEntry(config, folder)))
    .filter((entry) => entry !== undefined)
}

function trustOf(entry: TomlTable | undefined): Trust {
  const level = entry?.trust_level
  return level === 'trusted' || level === 'untrusted' ? level : null
}

function allowedInProject(table: TomlTable): TomlTable {
  const without = (from: TomlTable, isLeftOut: (key: string) => boolean): TomlTable =>
    Object.fromEntries(Object.entries(from).filter(([key]) => !isLeftOut(key)))
  const allowed = without(table, (key) => NOT_FOR_PROJECTS.has(key))
  if (!isTable(allowed.skills)) return allowed
  return { ...allowed, skills: without(allowed.skills, (key) => key === 'config') }
}
