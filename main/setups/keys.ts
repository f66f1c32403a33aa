/** The config keys that a setup may hold. Nothing else is ever saved, imported or changed. */
import { Failure } from '../platform/failure.ts'
import { formatKey, valueAt, type KeyPath, type TomlTable } from '../platform/toml.ts'
import { featureName, PROMPT_FLAGS } from '../stack/features.ts'
import { featureToggleId, keyOf, kindOf, SWITCHES } from '../stack/toggles.ts'
import { flagOfLever, LEVERS } from '../trim/levers.ts'

export type Scalar = string | boolean

interface PromptKey {
  /** The key, dotted. */
  readonly id: string
  readonly name: string
  /** Those that a setup file may give it. */
  readonly values: readonly Scalar[]
  /** The value that acts as its absence does. For a feature, Codex has to say. */
  readonly byDefault?: Scalar
  readonly pathIn: (table: TomlTable) => KeyPath
  readonly changesSafety: (value: Scalar) => boolean
}

const BOOLEANS = [true, false]

/** They change what the model is told or has as a tool, but not what it is allowed to do. */
const SAFETY_IN_THE_PROMPT = new Set([
  'include_permissions_instructions',
  'include_environment_context',
  'features.defer_environment_context',
  'features.shell_tool',
])

const WORDED: Readonly<Record<string, Pick<PromptKey, 'values' | 'byDefault'>>> = {
  web_search: { values: ['disabled', 'cached', 'indexed', 'live'], byDefault: 'cached' },
  personality: { values: ['none', 'friendly', 'pragmatic'], byDefault: 'pragmatic' },
}

function promptKey(key: KeyPath, name: string, details: Partial<PromptKey>): PromptKey {
  const id = formatKey(key)
  const changesSafety = (value: Scalar): boolean =>
    SAFETY_IN_THE_PROMPT.has(id) || (id === 'web_search' && value === 'live')
  return { id, name, values: BOOLEANS, pathIn: () => key, changesSafety, ...details, ...WORDED[id] }
}

function featureKey(flag: string, name: string): PromptKey {
  const pathIn = (table: TomlTable): KeyPath => keyOf(featureToggleId(flag), table)
  return promptKey(['features', flag], name, { pathIn })
}

const candidates = [
  ...Object.values(SWITCHES).map(({ key, name }) => promptKey(key, name, { byDefault: true })),
  ...Object.keys(PROMPT_FLAGS).map((flag) => featureKey(flag, featureName(flag))),
  ...LEVERS.map((lever) => {
    const { key, name, value, isDefault } = lever
    const flag = flagOfLever(lever)
    // A lever is named for what it takes away, so "on" would say the opposite.
    if (flag !== null) return featureKey(flag, value ? featureName(flag) : name)
    if (typeof value === 'string') return promptKey(key, name, { values: [value] })
    return promptKey(key, name, { byDefault: isDefault ? !!value : !value })
  }),
]

const governsApprovals = (id: string): boolean =>
  !SAFETY_IN_THE_PROMPT.has(id) && LEVERS.some((lever) => lever.id === id && lever.changesSafety)

export const PROMPT_KEYS = candidates.filter(
  ({ id }, index) =>
    !governsApprovals(id) && candidates.findIndex((other) => other.id === id) === index,
)

export function valuesIn(table: TomlTable, path: string): Record<string, Scalar> {
  return Object.fromEntries(
    PROMPT_KEYS.flatMap(({ id, pathIn }) => {
      const value = valueAt(table, pathIn(table))
      if (value === undefined) return []
      if (typeof value === 'string' || typeof value === 'boolean') return [[id, value]]
      throw new Failure(
        'wrong-shape',
        `${id} in ${path} holds ${kindOf(value)}, which Codex does not take. Correct it by hand.`,
      )
    }),
  )
}
