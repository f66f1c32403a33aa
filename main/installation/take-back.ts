/** Puts back what this app changed in config.toml, and leaves what others have changed since. */
import type { Edit, Read } from '../changes/change.ts'
import type { History } from '../changes/history.ts'
import { revertValue } from '../changes/revert-value.ts'
import { describeKey, valueSource } from '../changes/toml/edit.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { formatStore, parseStore, storePath } from '../instructions/store.ts'
import { newId } from '../instructions/text.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml, sameValue, valueAt } from '../platform/toml.ts'

/** The proxy and the guard know better than the history what these should go back to. */
const UNHOOKED_KEYS = ['openai_base_url', 'hooks']

export async function takeBackEdits(history: History, read: Read, homes: Homes): Promise<Edit[]> {
  const path = userConfigPath(homes)
  const parse = (text: string | null) => parseToml(text ?? '', path)
  const current = parse(await read(path))
  const edits: Edit[] = []
  for (const { key, marker, first, last } of history.editedKeys(path)) {
    if (UNHOOKED_KEYS.includes(key[0]!)) continue
    const original = history.firstStepOf(path, first)?.before ?? null
    const ours = history.firstStepOf(path, last)?.after ?? null
    const [was, now] = [valueAt(parse(original), key), valueAt(current, key)]
    const value = revertValue(was, valueAt(parse(ours), key), now)
    if (value === null || sameValue(value, now)) continue
    const isMarkerOurs =
      marker !== undefined &&
      !describeKey(original ?? '', key, path)?.commentAbove?.includes(marker)
    if (isMarkerOurs) edits.push({ kind: 'key', path, key, value: undefined, marker })
    const spelling = sameValue(value, was) ? valueSource(original ?? '', key, path) : undefined
    edits.push({ kind: 'key', path, key, value, spelling })
    if (key[0] === 'developer_instructions') edits.push(...(await storeEdits(history, read, homes)))
  }
  return edits
}

/** The layers from before come back. Every other text stays in the store, switched off. */
async function storeEdits(history: History, read: Read, homes: Homes): Promise<Edit[]> {
  const path = storePath(homes)
  const first = history.firstStepOf(path)
  const [then, now] = [parseStore(first?.before ?? null), parseStore(await read(path))]
  if (!first || then.kind === 'damaged' || now.kind !== 'sound') return []
  const later = now.layers
    .filter(({ title, body }) => !then.layers.some((it) => it.title === title && it.body === body))
    .map((layer) => ({
      ...layer,
      id: then.layers.some(({ id }) => id === layer.id) ? newId() : layer.id,
      enabled: false,
    }))
  return [{ kind: 'file', path, text: formatStore([...then.layers, ...later], now.others) }]
}
