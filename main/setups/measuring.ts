/** The prompt that a setup would give, measured without writing anything. */
import type { Edit } from '../changes/change.ts'
import { planChange } from '../changes/plan.ts'
import type { Overlay } from '../codex/config-files.ts'
import { editsFor } from '../instructions/sync.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import type { Measurement } from '../stack/measurement.ts'
import type { Measurer } from '../stack/measurer.ts'
import type { Target } from '../stack/types.ts'
import { readLive, type Contents } from './contents.ts'
import { baseEdits, keyEdits } from './use.ts'

export interface Measuring {
  readonly measurer: Measurer
  readonly homes: Homes
  readonly signal: AbortSignal
}

export async function overlayOf(edits: readonly Edit[]): Promise<Overlay> {
  const steps = await planChange({ summary: '', edits }, readTextFile)
  return new Map(steps.map(({ path, after }) => [path, after]))
}

/** Nothing is written, so instructions from elsewhere are no obstacle here. */
export async function overlayOfUse(contents: Contents, homes: Homes): Promise<Overlay> {
  const live = await readLive(readTextFile, homes)
  const layers = contents.layers?.map((layer) => ({ ...layer, enabled: true }))
  return overlayOf([
    ...keyEdits(contents, live, homes),
    ...(layers ? editsFor(layers, live.situation, homes) : []),
    ...(await baseEdits(contents, live, readTextFile, homes)),
  ])
}

export async function measureWith(
  overlay: Overlay | undefined,
  target: Target,
  { measurer, signal }: Measuring,
): Promise<Measurement> {
  return (await measurer.measure({ ...target, overlay }, signal)).measurement
}
