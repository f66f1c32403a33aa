/** What a setup holds, and the same read from the user's files as they are. */
import type { Read } from '../changes/change.ts'
import { tableOf, userConfigPath } from '../codex/config-files.ts'
import { assertSafeToSave, readSituation, type Situation } from '../instructions/sync.ts'
import type { BaseChoice, Layer } from '../instructions/types.ts'
import { readChoice, variantPath } from '../instructions/variant-files.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml, valueAt, type TomlTable } from '../platform/toml.ts'
import { RULES_KEY } from '../skills/rules.ts'
import { valuesIn, type Scalar } from './keys.ts'

/** The tables whose entries have an `enabled` of their own. */
const ADD_ONS = ['mcp_servers', 'plugins'] as const
export type AddOnTable = (typeof ADD_ONS)[number]

/** Each of these flags switches on many servers or plugins at once. */
const ADD_ON_FLAGS = ['features.plugins', 'features.apps']

export interface AddOn {
  readonly table: AddOnTable
  readonly name: string
  /** Absent where the key is, which means on. */
  readonly enabled?: boolean
}

/** An entry of `[[skills.config]]`, as it is written. */
export type SkillRule = { path?: string; name?: string; enabled: boolean }

export type KeptLayer = Omit<Layer, 'enabled'>

export interface Contents {
  /** By the id of a prompt key. One that is absent has Codex's default. */
  readonly keys: Readonly<Record<string, Scalar>>
  readonly skills: readonly SkillRule[]
  /** A server or plugin that is not listed is left alone. */
  readonly addOns: readonly AddOn[]
  /** Those that are on, in order. Absent leaves the instructions alone. */
  readonly layers?: readonly KeptLayer[]
  /** The ids of all layers, so that those that are off get their places back too. */
  readonly order?: readonly string[]
  /** A variant's whole file. Null is Codex's own prompt; absent leaves it alone. */
  readonly base?: { readonly id: string; readonly text: string } | null
  readonly isImported?: true
}

export interface Live {
  readonly table: TomlTable
  readonly situation: Situation
  readonly choice: BaseChoice
  /** Without the instructions or the base where those are someone else's, or need repair. */
  readonly contents: Contents
}

export async function readLive(read: Read, homes: Homes): Promise<Live> {
  const path = userConfigPath(homes)
  const table = parseToml((await read(path)) ?? '', path)
  const [situation, choice] = await Promise.all([
    readSituation(read, homes),
    readChoice(read, homes),
  ])
  const { sync, layers } = situation
  const isOurs = sync.state === 'in-step' || ('kind' in sync && sync.kind === 'marker-reshaped')
  const base =
    choice.kind === 'variant'
      ? { id: choice.id, text: (await read(variantPath(choice.id, homes))) ?? '' }
      : null
  const contents = {
    keys: valuesIn(table, path),
    skills: skillRulesIn(table),
    addOns: addOnsIn(table),
    ...(isOurs && {
      layers: layers.flatMap(({ id, title, body, enabled }) =>
        enabled ? { id, title, body } : [],
      ),
      order: layers.map(({ id }) => id),
    }),
    ...((base || choice.kind === 'default') && { base }),
  }
  return { table, situation, choice, contents }
}

/** Refuses to save a state that could not be brought back. */
export function savable({ situation, choice, contents }: Live): Contents {
  if (situation.sync.state === 'drift') assertSafeToSave(situation)
  if (choice.kind !== 'missing') return contents
  throw new Failure(
    'no-such-variant',
    `The base variant ${choice.path} is gone. Choose a base prompt, then save the setup.`,
  )
}

/**
 * What a saved setup means today. A layer or variant that still exists counts as it is now, and
 * the copy is for one that is gone. An imported setup leaves off the plugins that the user has off.
 */
export async function asOfNow(
  contents: Contents,
  { situation, contents: live }: Live,
  read: Read,
  homes: Homes,
): Promise<Contents> {
  const { base } = contents
  const layers = contents.layers?.map((kept) => {
    const { id, title, body } = situation.layers.find(({ id }) => id === kept.id) ?? kept
    return { id, title, body }
  })
  const text = base && (await read(variantPath(base.id, homes)))
  const keptOff = ADD_ON_FLAGS.filter((id) => contents.isImported && live.keys[id] === false)
  const keys = { ...contents.keys, ...Object.fromEntries(keptOff.map((id) => [id, false])) }
  return { ...contents, keys, layers, base: base && { ...base, text: text ?? base.text } }
}

export function skillRulesIn(table: TomlTable): SkillRule[] {
  const entries = valueAt(table, RULES_KEY)
  return Array.isArray(entries) ? entries.map((entry) => tableOf(entry) as SkillRule) : []
}

export function addOnsIn(config: TomlTable): AddOn[] {
  return ADD_ONS.flatMap((table) =>
    Object.entries(tableOf(config[table])).map(([name, entry]) => {
      const { enabled } = tableOf(entry)
      return typeof enabled === 'boolean' ? { table, name, enabled } : { table, name }
    }),
  )
}

export function findAddOn(among: readonly AddOn[], { table, name }: AddOn): AddOn | undefined {
  return among.find((other) => other.table === table && other.name === name)
}

export function keyOfAddOn({ table, name }: AddOn): string[] {
  return [table, name, 'enabled']
}
