import { describeLayer } from '../stack/known-layers.ts'
import type { Measurement } from '../stack/measurement.ts'
import { totalOf } from '../stack/rows.ts'
import type { PromptSize } from './types.ts'

/** In request order. A label that is sent twice counts once, with both sizes. */
export function promptSizeOf({ layers }: Measurement): PromptSize {
  const byLabel = [...Map.groupBy(layers, ({ id }) => id)].map(([id, parts]) => {
    const { name, family } = describeLayer(id)
    return { id, name, family, ...totalOf(parts) }
  })
  return { ...totalOf(layers), layers: byLabel }
}
