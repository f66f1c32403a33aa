/** A setup as the keys of a config file that lies over the user's own. */
import type { FeatureFlag } from '../codex/dry-run.ts'
import { mergeTables, tableOf } from '../codex/config-files.ts'
import {
  formatKey,
  valueAt,
  type KeyPath,
  type TomlTable,
  type TomlValue,
} from '../platform/toml.ts'
import { RULES_KEY } from '../skills/rules.ts'
import { flagOf } from '../stack/toggles.ts'
import { addOnsIn, findAddOn, keyOfAddOn, skillRulesIn, type Contents } from './contents.ts'
import type { Destination } from './destination.ts'
import { PROMPT_KEYS } from './keys.ts'
import type { IgnoredKey } from './types.ts'

export type Spelled = { readonly key: KeyPath; readonly value: TomlValue | undefined } | IgnoredKey

/** `own` is the destination as it is now. */
export function spellKeys(
  contents: Contents,
  destination: Destination,
  own: TomlTable,
  features: readonly FeatureFlag[],
): Spelled[] {
  return [
    ...promptKeys(contents, destination, own, features),
    ...skillRules(contents, destination),
    ...addOns(contents, destination, own),
  ]
}

/**
 * A file cannot unset a key, only state its default. A profile states them all, so that it holds
 * whichever setup is used later. A project's file binds other people, so it states the fewest.
 */
function promptKeys(
  { keys }: Contents,
  { kind, below }: Destination,
  own: TomlTable,
  features: readonly FeatureFlag[],
): Spelled[] {
  const both = mergeTables(below, own)
  return PROMPT_KEYS.flatMap(({ id, pathIn, byDefault }): Spelled | [] => {
    const key = pathIn(both)
    if (keys[id] !== undefined) return { key, value: keys[id] }
    const flag = features.find(({ name }) => name === flagOf(id))
    const value = byDefault ?? flag?.defaultEnabled
    const inherited = valueAt(below, pathIn(below))
    if (value === undefined && inherited !== undefined)
      return { key: id, why: 'Its default cannot be written down, so your own value stays.' }
    // Codex warns at every start about a deprecated flag, whatever its value.
    const isNeeded =
      (kind === 'profile' && flag?.stage !== 'deprecated') || (inherited ?? value) !== value
    return { key, value: isNeeded ? value : undefined }
  })
}

function skillRules({ skills }: Contents, { kind, below }: Destination): Spelled[] {
  // These entries add up from file to file, and the last match wins.
  const takenBack = skillRulesIn(below)
    .filter(({ enabled }) => !enabled)
    .map((rule) => ({ ...rule, enabled: true }))
  const rules = [...takenBack, ...skills]
  if (kind === 'profile') return [{ key: RULES_KEY, value: rules.length > 0 ? rules : undefined }]
  const why = "Codex does not let a project switch skills, so each person's own choice stays."
  return rules.length > 0 ? [{ key: formatKey(RULES_KEY), why }] : []
}

/**
 * `enabled` alone, for a server that no file defines, stops Codex from starting, and so does a
 * `command` that meets a `url`. So a server is switched only in a file that names it already.
 */
function addOns(contents: Contents, { kind, below }: Destination, own: TomlTable): Spelled[] {
  const [inherited, here] = [addOnsIn(below), addOnsIn(own)]
  const isDefinedHere = (key: KeyPath): boolean =>
    Object.keys(tableOf(valueAt(own, key.slice(0, -1)))).some((name) => name !== 'enabled')
  return contents.addOns.flatMap((addOn): Spelled | [] => {
    const key = keyOfAddOn(addOn)
    const isOn = addOn.enabled !== false
    const lower = findAddOn(inherited, addOn)
    if (!lower && !isDefinedHere(key)) return []
    const isOnNow = (findAddOn(here, addOn)?.enabled ?? lower?.enabled) !== false
    if (kind === 'profile' && (addOn.table === 'plugins' || findAddOn(here, addOn)))
      return { key, value: isOn }
    if (isOn && isOnNow) return []
    if (kind === 'profile') {
      const why =
        'It is left out: the profile would stop Codex once you removed this server. Use the setup to switch it.'
      return { key: formatKey(key), why }
    }
    if (isOn) return { key: formatKey(key), why: "A project's file is not used to switch it on." }
    if (addOn.table === 'plugins' || isDefinedHere(key)) return { key, value: false }
    const why = 'It is left out: Codex would not start for anyone who lacks this server.'
    return { key: formatKey(key), why }
  })
}
