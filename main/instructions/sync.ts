/** How the layer store and `developer_instructions` stand to each other. */
import type { Edit, Read } from '../changes/change.ts'
import { describeKey, editToml } from '../changes/toml/edit.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import { revisionOf } from '../platform/files.ts'
import { sha256 } from '../platform/hash.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import { kindOf } from '../stack/toggles.ts'
import { formatStore, joinLayers, parseStore, storePath, type Store } from './store.ts'
import { withUnixLines } from './text.ts'
import type { DriftKind, Layer, Sync } from './types.ts'

const KEY = ['developer_instructions']
/** opencodex takes the key for its own only under this line, so we write the same. */
const MARKER = '# Auto-injected by opencodex'

export interface Situation {
  readonly storeText: string | null
  readonly store: Store
  /** The sound layers: none when the store is damaged. */
  readonly layers: readonly Layer[]
  /** The key's text, with LF line endings; empty when it is not set or holds only spaces. */
  readonly value: string
  readonly isMarked: boolean
  readonly sync: Sync
  /** Of the store and the value: all that a repair or an import rests on. */
  readonly hash: string
}

export async function readSituation(read: Read, homes: Homes): Promise<Situation> {
  const path = userConfigPath(homes)
  const [configText, storeText] = await Promise.all([read(path), read(storePath(homes))])
  const config = configText ?? ''
  const raw = parseToml(config, path).developer_instructions ?? ''
  if (typeof raw !== 'string') {
    throw new Failure(
      'wrong-shape',
      `developer_instructions in ${path} holds ${kindOf(raw)}, not text. Correct it by hand.`,
    )
  }
  const value = raw.trim() === '' ? '' : withUnixLines(raw)
  const isMarked = describeKey(config, KEY, path)?.commentAbove?.includes(MARKER) ?? false
  const store = parseStore(storeText)
  const layers = store.kind === 'damaged' ? [] : store.layers
  const isReshaped = (): boolean =>
    editToml(config, { key: KEY, value, marker: MARKER }, path) !== config
  const sync = judge({ store, layers, value, isMarked }, isReshaped, storePath(homes))
  const hash = sha256(JSON.stringify([revisionOf(storeText), raw, isMarked]))
  return { storeText, store, layers, value, isMarked, sync, hash }
}

export function drift(kind: DriftKind, title: string, explanation: string): Sync {
  return { state: 'drift', kind, title, explanation }
}

function judge(
  { store, layers, value, isMarked }: Pick<Situation, 'store' | 'layers' | 'value' | 'isMarked'>,
  isReshaped: () => boolean,
  path: string,
): Sync {
  if (store.kind === 'damaged') {
    return drift(
      'store-damaged',
      'The layer file is damaged',
      `${path} cannot be used: ${store.cause}. Codex still sends what config.toml holds.`,
    )
  }
  const joined = joinLayers(layers).trim() === '' ? '' : joinLayers(layers)
  // Equal text is ours, marker or not: tools that rewrite config.toml drop comments.
  if (value === joined) {
    if (value === '' || !isMarked || !isReshaped()) return { state: 'in-step' }
    return drift(
      'marker-reshaped',
      'The line in config.toml was reformatted',
      'Its text is right and Codex sends it, but opencodex reads it only in its original form.',
    )
  }
  if (value === '') {
    return drift(
      'value-deleted',
      'Your layers are not being sent',
      'developer_instructions is gone from config.toml, though some layers are on.',
    )
  }
  if (isMarked && store.kind === 'absent') {
    return drift(
      'store-missing',
      'The layer file is missing',
      `config.toml holds the joined text of layers, but ${path} is gone.`,
    )
  }
  if (!isMarked && joined === '') return { state: 'foreign', text: value }
  return drift(
    'value-edited',
    'developer_instructions was edited outside this app',
    'It no longer equals your layers. Codex sends the edited text.',
  )
}

/** Refuses a save that would overwrite a hand edit, someone else's text or a damaged store. */
export function assertSafeToSave({ sync }: Situation): void {
  if (sync.state === 'foreign') {
    throw new Failure(
      'foreign-instructions',
      'config.toml already has developer_instructions that were written elsewhere. Import them as a layer first.',
    )
  }
  if (sync.state === 'drift' && sync.kind !== 'marker-reshaped') {
    throw new Failure('needs-repair', `${sync.title}. ${sync.explanation} Repair this first.`)
  }
}

/** The edits that make both files hold these layers. */
export function editsFor(
  layers: readonly Layer[],
  { store, storeText, layers: before }: Situation,
  homes: Homes,
): Edit[] {
  const isSame = store.kind !== 'damaged' && JSON.stringify(layers) === JSON.stringify(before)
  const text = isSame
    ? storeText
    : formatStore(layers, store.kind === 'damaged' ? {} : store.others)
  return [
    { kind: 'file', path: storePath(homes), text },
    {
      kind: 'key',
      path: userConfigPath(homes),
      key: KEY,
      value: joinLayers(layers) || undefined,
      marker: MARKER,
    },
  ]
}
