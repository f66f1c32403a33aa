import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import { resolveUserPath, type Environment, type Homes } from '../platform/homes.ts'
import { isTable, parseToml, type TomlTable, type TomlValue } from '../platform/toml.ts'

const PROFILE_SUFFIX = '.config.toml'
const LAST_DAYS = /\b(\d{4})-(?=0[2469]|11)\d(\d-(?:29|30|31))/g

/** Files as they would be after a change, by path; null is a deleted file. */
export type Overlay = ReadonlyMap<string, string | null>

export interface ConfigFile {
  readonly path: string
  readonly text: string | null
  /** Its values, with every path made absolute. */
  readonly table: TomlTable
}

/** Keys whose relative paths start at the folder of the file that sets them. */
const PATH_KEYS = [
  ['model_instructions_file'],
  ['model_catalog_json'],
  ['experimental_compact_prompt_file'],
  ['agents', '*', 'config_file'],
  ['skills', 'config', '*', 'path'],
  ['sandbox_workspace_write', 'writable_roots', '*'],
] as const

export function userConfigPath(homes: Homes): string {
  return join(homes.codex, 'config.toml')
}

export function systemFolder(env: Environment): string {
  if (process.platform !== 'win32') return '/etc/codex'
  return join(env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex')
}

/** On Windows Codex reads no such file. */
export function managedConfigPath(): string | null {
  return process.platform === 'win32' ? null : '/etc/codex/managed_config.toml'
}

/** Whether anything outranks the command line: that file, or a device profile on macOS. */
export function hasManagedConfig(env: Environment): boolean {
  const profiles = (process.platform === 'darwin' ? ['', env.USER ?? ''] : []).map((user) =>
    join('/Library/Managed Preferences', user, 'com.openai.codex.plist'),
  )
  return [managedConfigPath(), ...profiles].some((path) => path !== null && existsSync(path))
}

export async function listProfiles(homes: Homes): Promise<string[]> {
  const names = await readdir(homes.codex).catch(() => [])
  return names
    .filter((name) => name.endsWith(PROFILE_SUFFIX) && name !== PROFILE_SUFFIX)
    .map((name) => name.slice(0, -PROFILE_SUFFIX.length))
    .sort()
}

export function readOverlaid(path: string, overlay?: Overlay): Promise<string | null> {
  const text = overlay?.get(path)
  return text === undefined ? readTextFile(path) : Promise.resolve(text)
}

export async function readConfigFile(
  path: string,
  homes: Homes,
  overlay?: Overlay,
): Promise<ConfigFile> {
  const text = await readOverlaid(path, overlay)
  const table = mapPaths(parseToml(text ?? '', path), (value) =>
    resolveUserPath(value, dirname(path), homes.user),
  )
  assertDatesExist(text ?? '', path)
  return { path, text, table }
}

/**
 * Codex refuses 30 February, which our parser takes for a day in March. With a month that cannot
 * be, the parser refuses it too, and still passes over one in a string, a key or a comment.
 */
function assertDatesExist(text: string, path: string): void {
  const marked = text.replace(LAST_DAYS, (date, year: string, rest: string) =>
    new Date(date).toISOString().startsWith(date) ? date : `${year}-9${rest}`,
  )
  if (marked !== text) parseToml(marked, path)
}

/** Codex ignores a profile that does not exist; measuring as if it did would mislead. */
export async function readProfile(
  name: string,
  homes: Homes,
  overlay?: Overlay,
): Promise<ConfigFile> {
  if (/[\\/]/.test(name)) {
    throw new Failure('unknown-profile', `A profile is a name, not a path: "${name}".`)
  }
  const profile = await readConfigFile(join(homes.codex, name + PROFILE_SUFFIX), homes, overlay)
  if (profile.text !== null) return profile
  throw new Failure(
    'unknown-profile',
    `There is no profile "${name}": ${profile.path} does not exist. Codex would ignore it without a word.`,
  )
}

export function mapPaths(table: TomlTable, change: (path: string) => string): TomlTable {
  return PATH_KEYS.reduce<TomlValue>(
    (value, pattern) => mapStrings(value, pattern, change),
    table,
  ) as TomlTable
}

/** `*` in the pattern stands for every item of an array or table. */
function mapStrings(
  value: TomlValue,
  pattern: readonly string[],
  change: (text: string) => string,
): TomlValue {
  const [name, ...rest] = pattern
  if (name === undefined) return typeof value === 'string' ? change(value) : value
  if (Array.isArray(value)) {
    return name === '*' ? value.map((item) => mapStrings(item, rest, change)) : value
  }
  if (!isTable(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      name === '*' || name === key ? mapStrings(item, rest, change) : item,
    ]),
  )
}

/** Codex's rule for layers, lowest first: tables merge, and other values replace. */
export function mergeTables(...tables: readonly TomlTable[]): TomlTable {
  const merged = new Map<string, TomlValue>()
  for (const [key, value] of tables.flatMap((table) => Object.entries(table))) {
    const lower = merged.get(key)
    merged.set(key, isTable(lower) && isTable(value) ? mergeTables(lower, value) : value)
  }
  return Object.fromEntries(merged)
}

export function tableOf(value: TomlValue | undefined): TomlTable {
  return isTable(value) ? value : {}
}

/** TOML has no null, so a null counts as not set. */
export function tableFromJson(json: string): TomlTable {
  return tableOf(JSON.parse(json, (_key, value: unknown) => value ?? undefined) as TomlValue)
}

export function stringsOf(value: TomlValue | undefined): string[] | null {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : null
}
