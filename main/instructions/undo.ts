import { dirname } from 'node:path'
import type { Change, Edit, Read, Step } from '../changes/change.ts'
import { planUndo } from '../changes/undo.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { layersEdits } from './layers.ts'
import { parseStore, storePath } from './store.ts'
import { readSituation } from './sync.ts'
import { quoted } from './text.ts'
import type { Layer } from './types.ts'
import { variantsFolder } from './variant-files.ts'

/**
 * Once the store has changed again, an undo has to go layer by layer and join them anew: taking
 * back the two files separately could leave them at odds. Null leaves it to the usual undo.
 */
export async function undoByLayer(
  done: readonly Step[],
  read: (path: string) => Promise<string | null>,
  homes: Homes,
): Promise<Change | null> {
  const step = done.find(({ path }) => path === storePath(homes))
  if (!step || (await read(step.path)) === step.after) return null
  const [before, after] = [parseStore(step.before), parseStore(step.after)]
  const config = done.find(({ path }) => path === userConfigPath(homes))
  const was =
    config &&
    (await readSituation(
      (path) => Promise.resolve(path === step.path ? step.before : config.before),
      homes,
    ))
  const wasInStep =
    !was ||
    was.sync.state === 'in-step' ||
    (was.sync.state === 'drift' && was.sync.kind === 'marker-reshaped')
  // A repair that took in a hand edit left config.toml alone, and shows only by its backups.
  const variants = done.filter(({ path }) => dirname(path) === variantsFolder(homes))
  const isRepair = done.some((other) => ![step, config, ...variants].includes(other))
  if (before.kind === 'damaged' || after.kind === 'damaged' || !wasInStep || isRepair) {
    throw conflict('the layers were changed since this import or repair')
  }
  // A setup changes other keys along with the layers, and may bring a variant back.
  const keys = config?.keys?.filter(({ key }) => key[0] !== 'developer_instructions') ?? []
  const rest = [...variants, ...(config && keys.length > 0 ? [{ ...config, keys }] : [])]
  const edits = async (reading: Read): Promise<Edit[]> => [
    ...(await planUndo(rest, reading)).map(
      ({ path, after: text }) => ({ kind: 'file', path, text }) as const,
    ),
    ...(await layersEdits((now) => revert(before.layers, after.layers, now), reading, homes)),
  ]
  return { summary: '', edits }
}

function revert(before: readonly Layer[], after: readonly Layer[], now: readonly Layer[]): Layer[] {
  const find = (layers: readonly Layer[], id: string): Layer | undefined =>
    layers.find((layer) => layer.id === id)
  const layers = now.flatMap((layer) => {
    const [old, made] = [find(before, layer.id), find(after, layer.id)]
    if (!made) return [layer]
    if (old) return [revertFields(old, made, layer)]
    if (layer.body !== made.body) throw conflict(`${quoted(layer.title)} was edited since`)
    return []
  })

  const inAll = (list: readonly Layer[]): Layer[] =>
    list.filter(({ id }) => [before, after, layers].every((other) => find(other, id)))
  const orderOf = (list: readonly Layer[]): string =>
    inAll(list)
      .map(({ id }) => id)
      .join()
  let result = layers
  if (orderOf(before) !== orderOf(after)) {
    if (orderOf(layers) !== orderOf(after)) throw conflict('the layers were reordered since')
    const slots = new Set(inAll(layers))
    const oldOrder = inAll(before).map(({ id }) => find(layers, id))
    result = layers.map((layer) => (slots.has(layer) && oldOrder.shift()) || layer)
  }

  before.forEach((layer, index) => {
    if (find(after, layer.id) || find(result, layer.id)) return
    const follows = before.slice(0, index).findLast(({ id }) => find(result, id))
    result.splice(result.findIndex(({ id }) => id === follows?.id) + 1, 0, layer)
  })
  return result
}

function revertFields(old: Layer, made: Layer, now: Layer): Layer {
  const pick = <Field extends keyof Layer>(field: Field): Layer[Field] => {
    if (old[field] === made[field]) return now[field]
    if (now[field] === made[field] || now[field] === old[field]) return old[field]
    throw conflict(`${quoted(now.title)} was edited again since`)
  }
  return { ...now, title: pick('title'), body: pick('body'), enabled: pick('enabled') }
}

function conflict(cause: string): Failure {
  return new Failure('undo-conflict', `Cannot undo: ${cause}. Undo the later change first.`)
}
