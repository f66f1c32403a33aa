import { editToml } from '../changes/toml/edit.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import type { Measurer } from '../stack/measurer.ts'
import type { OwnBase } from './types.ts'

const REPLACING_KEYS = ['model_instructions_file', 'instructions']

/** Measures the base prompt that a model gets when the user's config replaces nothing. */
export async function measureOwnBase(
  model: string | null,
  { measurer, homes }: { measurer: Measurer; homes: Homes },
  signal: AbortSignal,
): Promise<OwnBase> {
  const path = userConfigPath(homes)
  const config = REPLACING_KEYS.reduce(
    (text, name) => editToml(text, { key: [name], value: undefined }, path),
    (await readTextFile(path)) ?? '',
  )
  const subject = { project: null, profile: null, model, overlay: new Map([[path, config]]) }
  const { measurement } = await measurer.measure(subject, signal)
  const base = measurement.layers.find(({ id }) => id === 'model.base_instructions')
  if (!base)
    throw new Failure(
      'could-not-be-read',
      `Codex did not show its base prompt. ${measurement.dryRunFailure ?? ''}`,
    )
  const { text, bytes, tokens } = base
  return {
    model: measurement.model.slug,
    codexVersion: measurement.codex.version,
    text,
    bytes,
    tokens,
  }
}
