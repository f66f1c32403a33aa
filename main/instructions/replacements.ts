import { listProfiles, readProfile } from '../codex/config-files.ts'
import type { Homes } from '../platform/homes.ts'
import { effectiveValue, type ConfigStack } from '../stack/toggles.ts'
import type { Replacement } from './types.ts'

const KEYS = ['developer_instructions', 'model_instructions_file'] as const

/** Codex replaces these keys from layer to layer; it never joins them. */
export async function findReplacements(config: ConfigStack, homes: Homes): Promise<Replacement[]> {
  const names = await listProfiles(homes)
  const profiles = await Promise.all(
    names.map((name) => readProfile(name, homes).catch(() => null)),
  )
  return KEYS.flatMap((key) => {
    const { origin } = effectiveValue(config, (table) => table[key])
    const elsewhere = profiles
      .flatMap((profile) => (profile?.table[key] === undefined ? [] : profile.path))
      .filter((source) => source !== origin?.source)
      .map(
        (source) =>
          ({ layer: 'profile', source, overrides: true, key, appliesNow: false }) as const,
      )
    return [...(origin?.overrides ? [{ ...origin, key, appliesNow: true }] : []), ...elsewhere]
  })
}
