/** The one change that makes the live state a setup. */
import type { Change, Edit, Read } from '../changes/change.ts'
import type { History } from '../changes/history.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { assertWithinLimits } from '../instructions/layers.ts'
import { assertSafeToSave, editsFor } from '../instructions/sync.ts'
import type { Layer } from '../instructions/types.ts'
import { variantPath } from '../instructions/variant-files.ts'
import { assertKeyIsOurs, pointAt } from '../instructions/variants.ts'
import type { Homes } from '../platform/homes.ts'
import { sameValue, type KeyPath, type TomlValue } from '../platform/toml.ts'
import { RULES_KEY } from '../skills/rules.ts'
import {
  findAddOn,
  keyOfAddOn,
  readLive,
  type Contents,
  type KeptLayer,
  type Live,
} from './contents.ts'
import { PROMPT_KEYS } from './keys.ts'

const REMEMBERED_CHANGES = 10

export function useChange(
  summary: string,
  contents: Contents,
  homes: Homes,
  history: History,
): Change {
  const path = userConfigPath(homes)
  return {
    summary,
    edits: async (read) => {
      const edits = await editsToUse(contents, await readLive(read, homes), read, homes)
      if (edits.length === 0) return []
      return [
        ...edits,
        { kind: 'layout', path, texts: textsBefore(await read(path), path, history) },
      ]
    },
  }
}

export async function editsToUse(
  contents: Contents,
  live: Live,
  read: Read,
  homes: Homes,
): Promise<Edit[]> {
  if (contents.base !== undefined) await assertKeyIsOurs(read, homes)
  return [
    ...keyEdits(contents, live, homes),
    ...layerEdits(contents, live, homes),
    ...(await baseEdits(contents, live, read, homes)),
  ]
}

export function keyEdits({ keys, skills, addOns }: Contents, live: Live, homes: Homes): Edit[] {
  const path = userConfigPath(homes)
  const set = (key: KeyPath, value: TomlValue | undefined): Edit => ({
    kind: 'key',
    path,
    key,
    value,
  })
  return [
    ...PROMPT_KEYS.filter(({ id }) => keys[id] !== live.contents.keys[id]).map((key) =>
      set(key.pathIn(live.table), keys[key.id]),
    ),
    ...(sameValue([...skills], [...live.contents.skills])
      ? []
      : [set(RULES_KEY, skills.length > 0 ? [...skills] : undefined)]),
    // Only those that are still there: `enabled` in a table with no command stops Codex.
    ...live.contents.addOns.flatMap((now) => {
      const { enabled } = findAddOn(addOns, now) ?? now
      return enabled === now.enabled ? [] : set(keyOfAddOn(now), enabled)
    }),
  ]
}

function layerEdits({ layers, order = [] }: Contents, live: Live, homes: Homes): Edit[] {
  if (layers === undefined) return []
  const { situation } = live
  assertSafeToSave(situation)
  if (idsOf(layers).join() === idsOf(live.contents.layers ?? []).join()) return []
  const wanted = idsOf(layers)
  const present = idsOf(situation.layers)
  const all = [...situation.layers, ...layers.filter(({ id }) => !present.includes(id))].map(
    (layer) => ({ ...layer, enabled: wanted.includes(layer.id) }),
  )
  const arranged = inOrder(inOrder(all, order), wanted)
  assertWithinLimits(arranged, situation.layers)
  return editsFor(arranged, situation, homes)
}

/** Layers that `ids` does not name keep their places. */
function inOrder(layers: readonly Layer[], ids: readonly string[]): Layer[] {
  const named = ids.flatMap((id) => layers.filter((layer) => layer.id === id))
  return layers.map((layer) => (ids.includes(layer.id) && named.shift()) || layer)
}

function idsOf(layers: readonly KeptLayer[]): string[] {
  return layers.map(({ id }) => id)
}

export async function baseEdits(
  { base }: Contents,
  live: Live,
  read: Read,
  homes: Homes,
): Promise<Edit[]> {
  if (base === undefined) return []
  const now = live.contents.base
  if (now !== undefined && now?.id === base?.id) return []
  const pointing = pointAt(base?.id ?? null, homes)
  if (!base) return [pointing]
  const path = variantPath(base.id, homes)
  const isGone = (await read(path)) === null
  return isGone ? [{ kind: 'file', path, text: base.text }, pointing] : [pointing]
}

/** What the file was before each of our own edits that led, with none by others, to `text`. */
function textsBefore(text: string | null, path: string, history: History): string[] {
  const texts: string[] = []
  for (const { id, files } of history.list({ limit: REMEMBERED_CHANGES })) {
    if (!files.includes(path)) continue
    const step = history.steps(id).find((candidate) => candidate.path === path)
    if (!step?.keys || step.before === null || step.after !== (texts.at(-1) ?? text)) break
    texts.push(step.before)
  }
  return texts
}
