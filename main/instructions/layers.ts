import type { Change, Edit, Read } from '../changes/change.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import type { TokenCounter } from '../platform/tokens/tokens.ts'
import { problemOf } from '../stack/stack.ts'
import { joinLayers, parseStore, storePath } from './store.ts'
import { assertSafeToSave, editsFor, readSituation } from './sync.ts'
import {
  bytesOver,
  characterFault,
  cleanWriting,
  ID_PATTERN,
  LIMITS,
  quoted,
  revisionOfWriting,
} from './text.ts'
import type { Layer, Layers, Sync, Writing } from './types.ts'

/** Takes the layers as they are under the lock, and gives them as they should be. */
export type Rearrange = (layers: readonly Layer[]) => readonly Layer[]

export async function readLayers(homes: Homes, counter: TokenCounter): Promise<Layers> {
  const { layers, sync } = await readSituation(readTextFile, homes).catch(
    async (error: unknown) => {
      // The layers are still worth showing when only the config cannot be read.
      const store = parseStore(await readTextFile(storePath(homes)).catch(() => null))
      const sync: Sync = { state: 'unreadable', explanation: problemOf(error).message }
      return { layers: store.kind === 'damaged' ? [] : store.layers, sync }
    },
  )
  const text = joinLayers(layers)
  const tokensOf = await counter.count([text, ...layers.map(({ body }) => body)].filter(Boolean))
  const sizeOf = (part: string) => ({
    bytes: Buffer.byteLength(part),
    tokens: part ? tokensOf(part) : 0,
  })
  return {
    layers: layers.map(({ id, title, body, enabled }) => ({
      ...{ id, title, body, enabled },
      ...sizeOf(body),
      revision: revisionOfWriting({ title, body }),
    })),
    joined: { text, ...sizeOf(text) },
    limits: LIMITS,
    sync,
    storePath: storePath(homes),
  }
}

export function layersChange(summary: string, rearrange: Rearrange, homes: Homes): Change {
  return { summary, edits: (read) => layersEdits(rearrange, read, homes) }
}

export async function layersEdits(rearrange: Rearrange, read: Read, homes: Homes): Promise<Edit[]> {
  const situation = await readSituation(read, homes)
  assertSafeToSave(situation)
  const layers = rearrange(situation.layers)
  assertWithinLimits(layers, situation.layers)
  return editsFor(layers, situation, homes)
}

/** What is past a limit already may still shrink. */
export function assertWithinLimits(layers: readonly Layer[], before: readonly Layer[]): void {
  if (layers.length > Math.max(LIMITS.layers, before.length)) {
    throw new Failure(
      'too-many-layers',
      `There can be ${LIMITS.layers} layers at most. Delete or merge some first.`,
    )
  }
  const joined = joinLayers(layers)
  const over = bytesOver(joined, LIMITS.joinedBytes)
  if (over && Buffer.byteLength(joined) > Buffer.byteLength(joinLayers(before))) {
    throw new Failure(
      'too-large',
      `The layers that are on would come to ${over}. Shorten one, or switch one off.`,
    )
  }
  for (const { title, body } of layers.filter(({ enabled }) => enabled)) {
    const fault = characterFault(body)
    if (fault) throw new Failure('invalid-text', `In ${quoted(title)}: ${fault.message}`)
  }
}

export function findLayer<Found extends Layer>(layers: readonly Found[], id: string): Found {
  const layer = layers.find((candidate) => candidate.id === id)
  if (layer) return layer
  throw new Failure(
    'no-such-layer',
    `There is no layer "${id}". It may have been deleted elsewhere.`,
  )
}

export function adding(added: readonly Layer[], at = Infinity): Rearrange {
  const cleaned = added.map((layer) => ({
    id: layer.id,
    ...(added.length > 1 ? cleanOneOfSeveral(layer) : cleanWriting(layer)),
    enabled: layer.enabled,
  }))
  return (layers) => {
    const all = layers.toSpliced(at, 0, ...cleaned)
    const isSound =
      cleaned.every(({ id }) => ID_PATTERN.test(id)) &&
      new Set(all.map(({ id }) => id)).size === all.length
    if (isSound) return all
    throw new Failure(
      'bad-input',
      "A layer's id must be six lower-case letters or digits, and not in use.",
    )
  }
}

function cleanOneOfSeveral(writing: Writing): Writing {
  try {
    return cleanWriting(writing)
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    throw new Failure(error.code, `In ${quoted(writing.title)}: ${error.message}`)
  }
}

export function editing(id: string, writing: Writing, revision: string): Rearrange {
  const cleaned = cleanWriting(writing)
  return (layers) => {
    const layer = findLayer(layers, id)
    if (revisionOfWriting(layer) !== revision) {
      throw new Failure(
        'stale',
        `${quoted(layer.title)} was changed elsewhere since you opened it.`,
      )
    }
    return layers.with(layers.indexOf(layer), { ...layer, ...cleaned })
  }
}

export function enabling(id: string, enabled: boolean): Rearrange {
  return (layers) => {
    const layer = findLayer(layers, id)
    return layers.with(layers.indexOf(layer), { ...layer, enabled })
  }
}

export function moving(id: string, to: number): Rearrange {
  return (layers) => deleting(id)(layers).toSpliced(to, 0, findLayer(layers, id))
}

export function deleting(id: string): Rearrange {
  return (layers) => layers.toSpliced(layers.indexOf(findLayer(layers, id)), 1)
}
