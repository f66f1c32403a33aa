/** `opencodex-prompt.json`: the custom layers, in opencodex's format. */
import { join } from 'node:path'
import { withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { notValidJson, parseJson } from '../platform/json.ts'
import { ID_PATTERN, withUnixLines } from './text.ts'
import type { Layer } from './types.ts'

export const SEPARATOR = '\n\n'

export type Store =
  | {
      readonly kind: 'absent' | 'sound'
      readonly layers: readonly Layer[]
      readonly others: object
    }
  | { readonly kind: 'damaged'; readonly cause: string }

export function storePath(homes: Homes): string {
  return join(homes.codex, 'opencodex-prompt.json')
}

export function joinLayers(layers: readonly Layer[]): string {
  return withUnixLines(
    layers.flatMap(({ enabled, body }) => (enabled ? [body] : [])).join(SEPARATOR),
  )
}

/** Fields that we do not know stay on the layers and in `others`, and are written back. */
export function parseStore(text: string | null): Store {
  if (text === null) return { kind: 'absent', layers: [], others: {} }
  let value: unknown
  try {
    value = parseJson(withoutBom(text), 'it')
  } catch (error) {
    if (error instanceof Failure) return { kind: 'damaged', cause: error.message.split('. ')[0]! }
    return { kind: 'damaged', cause: `it is ${notValidJson(error)}` }
  }
  const { layers, ...others } = Object(value) as { layers?: unknown }
  if (!Array.isArray(layers)) return { kind: 'damaged', cause: 'it has no "layers" list' }
  const bad = layers.findIndex((layer) => !isLayer(layer))
  if (bad !== -1)
    return { kind: 'damaged', cause: `layer ${bad + 1} lacks a valid id, title, body or enabled` }
  const sound = layers as Layer[]
  const isUnique = new Set(sound.map(({ id }) => id)).size === sound.length
  return isUnique
    ? { kind: 'sound', layers: sound, others }
    : { kind: 'damaged', cause: 'two layers have the same id' }
}

export function formatStore(layers: readonly Layer[], others: object = {}): string {
  return `${JSON.stringify({ layers, ...others }, null, 2)}\n`
}

function isLayer(value: unknown): boolean {
  const { id, title, body, enabled } = Object(value) as Record<string, unknown>
  const isText = typeof title === 'string' && typeof body === 'string'
  return isText && typeof enabled === 'boolean' && typeof id === 'string' && ID_PATTERN.test(id)
}
