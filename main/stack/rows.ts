import { classOfLabel } from '../sessions/classes.ts'
import { explainAbsence, type Circumstances } from './absence.ts'
import { describeLayer, KNOWN_LAYERS, type KnownLayer } from './known-layers.ts'
import type { Measurement } from './measurement.ts'
import { featureToggleId, readToggle } from './toggles.ts'
import type { Absent, Difference, Row, Sent, Size } from './types.ts'

/** The layers that were sent, in request order, then the known ones that were not. */
export function rowsOf(circumstances: Circumstances): Row[] {
  const { measurement } = circumstances
  const seen = new Map<string, number>()
  const sent = (measurement?.layers ?? []).map(({ id, ...content }) => {
    const count = (seen.get(id) ?? 0) + 1
    seen.set(id, count)
    return rowOf(count === 1 ? id : `${id}#${count}`, id, content, circumstances)
  })
  const sentNames = new Set(sent.map((row) => row.name))
  const notSent = Object.entries(KNOWN_LAYERS)
    .filter(
      ([, layer]) =>
        !layer.onlyWhenSent && !sentNames.has(layer.name) && exists(layer, measurement),
    )
    .map(([id, layer]) => rowOf(id, id, explainAbsence(id, layer, circumstances), circumstances))
  return [...sent, ...notSent]
}

/** A layer does not exist for a Codex that lacks its flag. */
function exists({ governedBy }: KnownLayer, measurement: Measurement | undefined): boolean {
  const flags = measurement?.features ?? []
  return (
    !('feature' in governedBy) ||
    flags.length === 0 ||
    flags.some(({ name }) => name === governedBy.feature)
  )
}

function rowOf(
  rowId: string,
  id: string,
  content: Sent | Absent,
  { config, measurement }: Circumstances,
): Row {
  const { name, description, family, governedBy } = describeLayer(id)
  const role = content.state === 'sent' ? content.role : 'developer'
  const row = { rowId, id, name, description, family, class: classOfLabel(id, role), content }
  if ('switch' in governedBy) {
    const toggle = readToggle(governedBy.switch, config, measurement)
    return { ...row, key: toggle.key, control: { kind: 'switch', toggle } }
  }
  if ('feature' in governedBy) {
    const flag = governedBy.feature
    return { ...row, key: featureToggleId(flag), control: { kind: 'feature', flag } }
  }
  return { ...row, key: governedBy.key ?? null, control: { kind: governedBy.kind } }
}

export function totalOf(sizes: readonly Size[]): Size {
  return {
    bytes: sizes.reduce((sum, size) => sum + size.bytes, 0),
    tokens: sizes.reduce((sum, size) => sum + size.tokens, 0),
  }
}

export function differenceOf(before: Measurement, after: Measurement): Difference {
  const ids = new Set([...before.layers, ...after.layers].map((layer) => layer.id))
  const layers = [...ids].map((id) => {
    const sizeIn = ({ layers }: Measurement): Size =>
      totalOf(layers.filter((layer) => layer.id === id))
    const [from, to] = [sizeIn(before), sizeIn(after)]
    return {
      id,
      name: describeLayer(id).name,
      bytes: to.bytes - from.bytes,
      tokens: to.tokens - from.tokens,
    }
  })
  return {
    ...totalOf(layers),
    layers: layers.filter(({ bytes, tokens }) => bytes !== 0 || tokens !== 0),
  }
}
