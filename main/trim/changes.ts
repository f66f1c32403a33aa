/** The writes that apply levers and take them back. */
import type { Change, Edit, Read } from '../changes/change.ts'
import { planChange } from '../changes/plan.ts'
import { userConfigPath, type ConfigFile } from '../codex/config-files.ts'
import { counted } from '../platform/figure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml, sameValue, valueAt } from '../platform/toml.ts'
import { switchChange } from '../skills/changes.ts'
import { TRIM_SUMMARY, type EarlierConfig } from './earlier.ts'
import { keyIn, type LeverSpec } from './levers.ts'

const NAMED_LEVERS = 3

export function applyChange(specs: readonly LeverSpec[], homes: Homes): Change {
  const path = userConfigPath(homes)
  const names = specs.map(({ name }) => name).join(', ')
  return {
    summary: TRIM_SUMMARY + (specs.length > NAMED_LEVERS ? counted(specs.length, 'lever') : names),
    edits: async (read) => {
      const table = parseToml((await read(path)) ?? '', path)
      const keys = specs
        .filter(({ skillPaths }) => !skillPaths)
        .map((spec): Edit => ({ kind: 'key', path, key: keyIn(spec, table), value: spec.value }))
      const skills = specs.flatMap(({ skillPaths }) => skillPaths ?? [])
      return [...keys, ...(await skillEdits(skills, false, homes, read))]
    },
  }
}

export function releaseChange(spec: LeverSpec, earlier: EarlierConfig, homes: Homes): Change {
  const path = userConfigPath(homes)
  return {
    summary: `Bring back ${spec.name}`,
    edits: async (read) => {
      if (spec.skillPaths) return skillEdits(spec.skillPaths, true, homes, read)
      const table = parseToml((await read(path)) ?? '', path)
      const key = keyIn(spec, table)
      if (!sameValue(valueAt(table, key), spec.value)) return []
      // A plugin's table goes with its last key, and without one Codex does not load it.
      const value = spec.group === 'plugins' || earlier.replacedBy(key, spec.value)
      return [{ kind: 'key', path, key, value }]
    },
  }
}

/** What a change makes of config.toml as it was measured, whatever is on disk by now. */
export async function configAfter(change: Change, user: ConfigFile): Promise<string | null> {
  const read: Read = async (path) => (path === user.path ? user.text : readTextFile(path))
  const [step] = await planChange(change, read)
  return step ? step.after : user.text
}

async function skillEdits(
  paths: readonly string[],
  enabled: boolean,
  homes: Homes,
  read: Read,
): Promise<readonly Edit[]> {
  if (paths.length === 0) return []
  // With no name, the user's entries by name are left to stand.
  const skills = paths.map((path) => ({ path, name: '' }))
  const { edits } = switchChange(skills, enabled, homes)
  return typeof edits === 'function' ? edits(read) : edits
}
