/** Puts back what this app changed in config.toml, and leaves what others changed in between or since. */
import type { Edit, EditedKey, Read } from '../changes/change.ts'
import type { History } from '../changes/history.ts'
import { revertValue } from '../changes/revert-value.ts'
import { describeKey, valueSource } from '../changes/toml/edit.ts'
import { tableOf, userConfigPath } from '../codex/config-files.ts'
import { formatStore, joinLayers, parseStore, storePath } from '../instructions/store.ts'
import { readSituation } from '../instructions/sync.ts'
import { newId } from '../instructions/text.ts'
import { ownTurn } from '../platform/turns.ts'
import { resolveUserPath, type Homes } from '../platform/homes.ts'
import { formatKey, isTable, parseToml, sameValue, valueAt } from '../platform/toml.ts'
import type { KeyPath, TomlTable, TomlValue } from '../platform/toml.ts'

/** The proxy and the guard know better than the history what these should go back to. */
const UNHOOKED_KEYS = ['openai_base_url', 'hooks']

interface Rewound extends EditedKey {
  value: TomlValue | undefined
  /** The oldest change before which the key had that value, and the file as it was then. */
  origin?: { readonly entry: number; readonly text: string }
}

export async function takeBackEdits(history: History, read: Read, homes: Homes): Promise<Edit[]> {
  const path = userConfigPath(homes)
  const text = (await read(path)) ?? ''
  const current = parseToml(text, path)
  const edits: Edit[] = []
  for (const { key, marker, origin, ...rewound } of await rewind(history, current, path)) {
    const isBaseGone =
      key[0] === 'model_instructions_file' && (await isGone(rewound.value, read, homes))
    const value = isBaseGone ? undefined : rewound.value
    const markerIn = (source: string) =>
      marker && describeKey(source, key, path)?.commentAbove?.includes(marker) ? marker : undefined
    const [marked, wasMarked] = [markerIn(text), markerIn(origin?.text ?? text)]
    if (sameValue(value, valueAt(current, key)) && marked === wasMarked) continue
    if (key[0] === 'developer_instructions') {
      const { value: sent, layers } = await readSituation(read, homes)
      // With the store lost, the key holds the only copy of the text.
      if (!origin || (sent !== '' && sent !== joinLayers(layers))) continue
      edits.push(...(await storeEdits(history, origin.entry, read, homes)))
    }
    if (marked && !wasMarked) edits.push({ kind: 'key', path, key, value: undefined, marker })
    const spelling = origin && !isBaseGone ? valueSource(origin.text, key, path) : undefined
    edits.push({ kind: 'key', path, key, value, spelling, marker: wasMarked })
  }
  return edits
}

/** Undoes our changes to each key, newest first, up to one that someone else has built on. */
async function rewind(history: History, current: TomlTable, path: string): Promise<Rewound[]> {
  const keys: Rewound[] = history
    .editedKeys(path)
    .filter(({ key }) => !UNHOOKED_KEYS.includes(key[0]!))
    .map((edited) => ({ ...edited, value: valueAt(current, edited.key) }))
  const open = new Set(keys)
  for (const step of history.stepsOf(path)) {
    await ownTurn()
    const [before, after] = [parseToml(step.before ?? '', path), parseToml(step.after ?? '', path)]
    const named = step.keys?.map(({ key }) => formatKey(key))
    for (const rewound of open) {
      const { key } = rewound
      const [was, made] = [valueAt(before, key), valueAt(after, key)]
      if (sameValue(was, made) && !named?.includes(formatKey(key))) continue
      const value = revertValue(was, made, rewound.value)
      if (value === null || hasLostItsTable(key, after, current)) open.delete(rewound)
      else if (sameValue(value, was))
        Object.assign(rewound, { value, origin: { entry: step.entry, text: step.before ?? '' } })
      else if (!sameValue(value, rewound.value))
        Object.assign(rewound, { value, origin: undefined })
    }
  }
  return keys
}

/** `enabled` alone, for a server that has been removed, stops Codex. */
function hasLostItsTable(key: KeyPath, then: TomlTable, now: TomlTable): boolean {
  const parent = key.slice(0, -1)
  const hadOthers = Object.keys(tableOf(valueAt(then, parent))).some((name) => name !== key.at(-1))
  return hadOthers && key.length > 2 && !isTable(valueAt(now, parent))
}

/** Codex does not start with a base prompt that is missing or empty. */
async function isGone(file: TomlValue | undefined, read: Read, homes: Homes): Promise<boolean> {
  if (typeof file !== 'string') return false
  const text = await read(resolveUserPath(file, homes.codex, homes.user)).catch(() => null)
  return (text ?? '').trim() === ''
}

/** The layers from before an entry come back. Every other text stays in the store, switched off. */
async function storeEdits(
  history: History,
  entry: number,
  read: Read,
  homes: Homes,
): Promise<Edit[]> {
  const path = storePath(homes)
  const first = history.firstStepOf(path, entry)
  const [then, now] = [parseStore(first?.before ?? null), parseStore(await read(path))]
  if (!first || then.kind === 'damaged' || now.kind === 'damaged') return []
  const later = now.layers
    .filter(({ title, body }) => !then.layers.some((it) => it.title === title && it.body === body))
    .map((layer) => ({
      ...layer,
      id: then.layers.some(({ id }) => id === layer.id) ? newId() : layer.id,
      enabled: false,
    }))
  return [{ kind: 'file', path, text: formatStore([...then.layers, ...later], now.others) }]
}
