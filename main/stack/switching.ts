import type { Change, Edit } from '../changes/change.ts'
import { editingToml, valueSource } from '../changes/toml/edit.ts'
import { userConfigPath, type Overlay } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { formatKey, isTable, parseToml, valueAt } from '../platform/toml.ts'
import { inTurns } from '../platform/turns.ts'
import { featureName } from './features.ts'
import { flagOf, isSwitch, keyOf, kindOf, SWITCHES } from './toggles.ts'

export type Setting = 'on' | 'off' | 'default'

export function toggleChange(id: string, setting: Setting, homes: Homes): Change {
  const path = userConfigPath(homes)
  const name = isSwitch(id) ? SWITCHES[id].name : `the feature “${featureName(flagOf(id) ?? id)}”`
  return {
    summary: setting === 'default' ? `Reset ${name} to its default` : `Switch ${name} ${setting}`,
    edits: async (read) => [toggleEdit(id, setting, path, await read(path))],
  }
}

/** config.toml as it would be with one toggle changed. */
export async function withToggle(id: string, setting: Setting, homes: Homes): Promise<Overlay> {
  const path = userConfigPath(homes)
  const text = await readTextFile(path)
  const edit = toggleEdit(id, setting, path, text)
  return new Map([[path, await inTurns(editingToml(text ?? '', edit, path))]])
}

function toggleEdit(
  id: string,
  setting: Setting,
  path: string,
  text: string | null,
): Edit & { kind: 'key' } {
  const table = parseToml(text ?? '', path)
  const key = keyOf(id, table)
  const current = valueAt(table, key)
  const isProse = typeof current === 'string' && valueSource(text ?? '', key, path)?.includes('\n')
  if (Array.isArray(current) || isTable(current) || isProse) {
    throw new Failure(
      'wrong-shape',
      `${formatKey(key)} in ${path} holds ${kindOf(current)}, where true or false belongs. Correct it by hand, so that nothing in it is lost.`,
    )
  }
  // Writing the default back would freeze it; only an absent key follows Codex.
  return { kind: 'key', path, key, value: setting === 'default' ? undefined : setting === 'on' }
}
