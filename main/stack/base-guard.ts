import { join } from 'node:path'
import type { FileChange } from '../changes/change.ts'
import {
  listProfiles,
  readConfigFile,
  readOverlaid,
  readProfile,
  tableOf,
  userConfigPath,
  type ConfigFile,
  type Overlay,
} from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import { realPathOf } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { mapInBatches } from '../platform/turns.ts'

/**
 * A `model_instructions_file` that names a missing or empty file stops Codex. A dry run covers
 * one config and needs a Codex; this covers every config that we know of, and needs none.
 */
export async function assertBasePromptsRemain(
  files: readonly FileChange[],
  overlay: Overlay,
  homes: Homes,
): Promise<void> {
  const isBlank = (text: string | null): boolean => (text ?? '').trim() === ''
  const path = userConfigPath(homes)
  // Parsing a large config twice is not worth it for a change that cannot matter.
  const mayMatter = files.some(
    ({ path, after }) => !path.endsWith('.toml') || after?.includes('model_instructions_file'),
  )
  if (!mayMatter) return
  const [before, after] = await Promise.all(
    [undefined, overlay].map((files) => readConfigFile(path, homes, files).catch(() => null)),
  )
  const chosen = after?.table.model_instructions_file
  if (typeof chosen === 'string' && chosen !== before?.table.model_instructions_file) {
    if (isBlank(await readOverlaid(chosen, overlay))) throw wouldStrand(path, chosen)
  }

  const emptied = files.filter(({ path, after }) => path.endsWith('.md') && isBlank(after))
  if (emptied.length === 0 || !after) return
  const gone = emptied.map(({ path }) => realPathOf(path))
  for (const config of [after, ...(await otherConfigs(after, homes, overlay))]) {
    const file = config.table.model_instructions_file
    if (typeof file === 'string' && gone.includes(realPathOf(file)))
      throw wouldStrand(config.path, file)
  }
}

async function otherConfigs(
  user: ConfigFile,
  homes: Homes,
  overlay: Overlay,
): Promise<ConfigFile[]> {
  const reads = [
    ...(await listProfiles(homes)).map((name) => () => readProfile(name, homes, overlay)),
    ...Object.keys(tableOf(user.table.projects)).map(
      (folder) => () => readConfigFile(join(folder, '.codex', 'config.toml'), homes, overlay),
    ),
  ]
  return (await mapInBatches(reads, (read) => read().catch(() => []))).flat()
}

function wouldStrand(config: string, file: string): Failure {
  return new Failure(
    'base-in-use',
    `Nothing was changed: ${config} would point at ${file}, which would be missing or empty, and Codex would not start. Change model_instructions_file there first.`,
  )
}
