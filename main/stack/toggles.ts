import type { ConfigFile } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import {
  formatKey,
  isTable,
  valueAt,
  WholeFloat,
  type KeyPath,
  type TomlTable,
  type TomlValue,
} from '../platform/toml.ts'
import type { Measurement, OtherLayer } from './measurement.ts'
import type { Origin, Toggle } from './types.ts'

/** The layers that have a switch of their own. Each is on by default. */
export const SWITCHES = {
  permissions: { name: 'Permissions', key: ['include_permissions_instructions'] },
  collaboration: { name: 'Collaboration mode', key: ['include_collaboration_mode_instructions'] },
  environment: { name: 'Environment context', key: ['include_environment_context'] },
  apps: { name: 'Apps', key: ['include_apps_instructions'] },
  skills: { name: 'Skills', key: ['skills', 'include_instructions'] },
  agents: { name: 'Sub-agents', key: ['agents', 'enabled'] },
} as const

export type SwitchId = keyof typeof SWITCHES

const FEATURE_PREFIX = 'features.'

/** All the config that decides a prompt's keys. */
export interface ConfigStack {
  readonly user: TomlTable
  /** Why config.toml could not be read. `user` is then empty, which does not mean "not set". */
  readonly userProblem?: string
  readonly profile: ConfigFile | null
  readonly others: readonly OtherLayer[]
}

export function featureToggleId(flag: string): string {
  return FEATURE_PREFIX + flag
}

export function flagOf(id: string): string | null {
  return id.startsWith(FEATURE_PREFIX) ? id.slice(FEATURE_PREFIX.length) : null
}

export function isSwitch(id: string): id is SwitchId {
  return Object.hasOwn(SWITCHES, id)
}

/** Where a toggle lives in this table. A feature with options is a table, with `enabled` in it. */
export function keyOf(id: string, table: TomlTable): KeyPath {
  if (isSwitch(id)) return SWITCHES[id].key
  const flag = flagOf(id)
  if (!flag) {
    const known = Object.keys(SWITCHES).join(', ')
    throw new Failure(
      'unknown-switch',
      `There is no switch "${id}". Use one of ${known}, or features.FLAG.`,
    )
  }
  const key = ['features', flag]
  return isTable(valueAt(table, key)) ? [...key, 'enabled'] : key
}

/** The value in force for a key, and the layer that it comes from when that is not config.toml. */
export function effectiveValue(
  config: ConfigStack,
  read: (table: TomlTable) => TomlValue | undefined,
): { value: TomlValue | undefined; origin: Origin | null } {
  const { user, profile, others } = config
  const lowestFirst: (OtherLayer | { table: TomlTable })[] = [
    ...others.filter((layer) => !layer.overrides),
    { table: user },
    ...(profile
      ? [{ layer: 'profile', source: profile.path, overrides: true, table: profile.table } as const]
      : []),
    ...others.filter((layer) => layer.overrides),
  ]
  const winner = lowestFirst.findLast(({ table }) => read(table) !== undefined)
  const origin =
    winner && 'layer' in winner
      ? { layer: winner.layer, source: winner.source, overrides: winner.overrides }
      : null
  return { value: winner && read(winner.table), origin }
}

export function readToggle(id: string, config: ConfigStack, measurement?: Measurement): Toggle {
  const read = (table: TomlTable): TomlValue | undefined => valueAt(table, keyOf(id, table))
  const flag = measurement?.features.find(({ name }) => name === flagOf(id))
  const byDefault = flag?.defaultEnabled ?? isSwitch(id)
  const inFile = read(config.user)
  const { value, origin } = effectiveValue(config, read)
  const below = config.others.filter((layer) => !layer.overrides)
  const own = effectiveValue({ user: config.user, profile: null, others: below }, read).value
  const key = formatKey(keyOf(id, config.user))
  const isBoolean = inFile === undefined || typeof inFile === 'boolean'
  return {
    id,
    key,
    byDefault,
    inFile: typeof inFile === 'boolean' ? inFile : null,
    effective: typeof value === 'boolean' ? value : byDefault,
    isOn: typeof own === 'boolean' ? own : byDefault,
    decidedBy: origin,
    problem:
      config.userProblem ??
      (isBoolean ? null : `${key} holds ${kindOf(inFile)}, where Codex expects true or false.`),
  }
}

export function kindOf(value: TomlValue): string {
  if (Array.isArray(value)) return 'an array'
  if (isTable(value)) return 'a table'
  if (value instanceof Date && !(value instanceof WholeFloat)) return 'a date'
  return typeof value === 'string' ? 'a string' : 'a number'
}
