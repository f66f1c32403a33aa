import { diffFile } from '../changes/diff.ts'
import { formatValue } from '../changes/toml/format.ts'
import { mergeTables } from '../codex/config-files.ts'
import { revisionOf } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { tableWith, formatKey, type TomlTable } from '../platform/toml.ts'
import type { Measured, Measurer } from '../stack/measurer.ts'
import { applyChange } from './changes.ts'
import { effectOf } from './effect.ts'
import { keyIn, type LeverSpec } from './levers.ts'
import { promptSizeOf } from './size.ts'
import { measureWith } from './trial.ts'
import type { TrimPlan } from './types.ts'

/** Levers overlap, so they are measured together. */
export async function planOf(
  specs: readonly LeverSpec[],
  baseline: Measured,
  { measurer, homes }: { readonly measurer: Measurer; readonly homes: Homes },
  signal: AbortSignal,
): Promise<TrimPlan> {
  const { user } = baseline.survey
  const before = baseline.measurement
  const { text, measurement: after } =
    specs.length > 0
      ? await measureWith(applyChange(specs, homes), baseline, { measurer }, signal)
      : { text: user.text, measurement: before }
  const { savedBytes, savedTokens, changesSafety } = effectOf(before, after)
  const file = { path: user.path, before: user.text, after: text }
  return {
    ids: specs.map(({ id }) => id),
    keys: specs.map((spec) => formatKey(keyIn(spec, user.table))),
    overrides: overridesOf(specs, user.table),
    before: promptSizeOf(before),
    after: promptSizeOf(after),
    savedBytes,
    savedTokens,
    windowTokens: before.model.windowTokens,
    changesSafety: changesSafety || specs.some((spec) => spec.changesSafety),
    diff: text === user.text ? '' : diffFile(file).diff,
    revision: revisionOf(user.text),
  }
}

/** `-c` takes no quoted key, and of two for one table the last wins, so each table goes whole. */
function overridesOf(specs: readonly LeverSpec[], config: TomlTable): string[] {
  const tables = specs.map((spec) => tableWith(keyIn(spec, config), spec.value))
  return Object.entries(mergeTables(...tables)).map(
    ([key, value]) => `${key}=${formatValue(value)}`,
  )
}
