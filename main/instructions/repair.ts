import { join } from 'node:path'
import { parse as parseLeniently } from 'jsonc-parser'
import type { Change, Edit } from '../changes/change.ts'
import { withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { assertWithinLimits } from './layers.ts'
import { reconcile, stableId } from './reconcile.ts'
import { joinLayers, storePath } from './store.ts'
import { editsFor, readSituation, type Situation } from './sync.ts'
import { cleanTitle, ID_PATTERN, newId } from './text.ts'
import type { Layer, Repair, RepairOption } from './types.ts'

export const IMPORT_TITLE = 'Imported from config.toml'

export interface Way extends Omit<RepairOption, 'diff'> {
  readonly layers: readonly Layer[]
}

/** The ways out of a drift, the one that changes least of what Codex sends first. */
export function waysOut(situation: Situation): { ways: Way[]; sides: Repair['sides'] } {
  const { sync, value, storeText } = situation
  if (sync.state !== 'drift') return { ways: [], sides: null }
  const layers = sync.kind === 'store-damaged' ? rescue(storeText ?? '') : situation.layers
  const joined = joinLayers(layers)
  const keepLayers = (title: string, explanation: string): Way => ({
    choice: 'keep-layers',
    title,
    explanation,
    layers,
  })
  if (value === joined) {
    const way =
      sync.kind === 'store-damaged'
        ? keepLayers(
            'Rebuild the layer file',
            `${layers.length} of its layers can be read, and they agree with config.toml. What Codex sends does not change.`,
          )
        : keepLayers('Write the line again', 'What Codex sends does not change.')
    return { ways: [way], sides: null }
  }

  const { asText, withBoth } = reconcile(
    value,
    layers,
    layers.length > 0 ? 'Added in config.toml' : 'Salvaged from config.toml',
  )
  const keepConfig = (title: string, explanation: string): Way => ({
    choice: 'keep-config',
    title,
    explanation,
    layers: asText,
  })
  if (value === '') {
    const ways = [
      keepLayers(
        'Send the layers again',
        'Writes developer_instructions from the layers that are on.',
      ),
      keepConfig('Leave it deleted', 'Switches every layer off. Their text is kept.'),
    ]
    return { ways, sides: null }
  }
  if (layers.length === 0) {
    return {
      ways: [keepConfig('Make a layer of the text', 'What Codex sends does not change.')],
      sides: null,
    }
  }
  const ways = [
    keepConfig(
      "Keep config.toml's text",
      'The layers take the edit, and any that it left out are switched off. What Codex sends does not change.',
    ),
    keepLayers(
      'Keep the layers',
      'developer_instructions is written from the layers again. The edited text stays in the backup.',
    ),
  ]
  if (withBoth) {
    ways.push({
      choice: 'keep-both',
      title: 'Keep both',
      explanation: 'The new text becomes a layer, and your layers stay on.',
      layers: withBoth,
    })
  }
  return { ways, sides: { config: value, layers: joined } }
}

/** Whatever has a body in a damaged store, stray commas and all. */
function rescue(text: string): Layer[] {
  const parsed: unknown = parseLeniently(withoutBom(text), [], {
    allowTrailingComma: true,
  })
  const list = Array.isArray(parsed) ? parsed : (Object(parsed) as { layers?: unknown }).layers
  const takenIds = new Set<string>()
  return (Array.isArray(list) ? list : []).flatMap((entry) => {
    const { id, title, body, enabled } = Object(entry) as Record<string, unknown>
    if (typeof body !== 'string') return []
    const isUsable = typeof id === 'string' && ID_PATTERN.test(id) && !takenIds.has(id)
    if (isUsable) takenIds.add(id)
    return {
      id: isUsable ? id : stableId(body, takenIds),
      title: typeof title === 'string' && title ? title : 'Rescued layer',
      body,
      enabled: enabled !== false && enabled !== 'false',
    }
  })
}

/** Where a repair would keep the texts that it replaces. The first is opencodex's name for it. */
export function backupPaths(
  { value, storeText }: Situation,
  homes: Homes,
): { value?: string; store?: string } {
  const stamp = `${Date.now()}-${newId()}`
  return {
    ...(value !== '' && { value: join(homes.codex, `opencodex-prompt.salvage-${stamp}.txt`) }),
    ...(storeText !== null && { store: `${storePath(homes)}.backup-${stamp}` }),
  }
}

export function repairChange(
  { choice, hash }: { choice: RepairOption['choice']; hash: string },
  backups: ReturnType<typeof backupPaths>,
  homes: Homes,
): Change {
  return {
    summary: 'Repair the custom layers',
    edits: async (read) => {
      const situation = asPreviewed(await readSituation(read, homes), hash)
      const { ways } = waysOut(situation)
      const way = ways.find((candidate) => candidate.choice === choice)
      if (!way) {
        const offered = ways.map((other) => other.choice).join(', ') || 'none'
        throw new Failure(
          'no-such-repair',
          `"${choice}" is not on offer here. Choose from: ${offered}.`,
        )
      }
      assertWithinLimits(way.layers, choice === 'keep-both' ? situation.layers : way.layers)
      const backup = (path: string | undefined, text: string | null): Edit[] =>
        path ? [{ kind: 'file', path, text }] : []
      return [
        ...backup(backups.value, situation.value),
        ...backup(backups.store, situation.storeText),
        ...editsFor(way.layers, situation, homes),
      ]
    },
  }
}

/** The layers once text that was written elsewhere is among them. */
export function afterImport(situation: Situation, title: string): readonly Layer[] {
  const { sync, value, layers, isMarked } = situation
  const isEditedElsewhere = sync.state === 'drift' && sync.kind === 'value-edited' && !isMarked
  if (sync.state === 'drift' && !isEditedElsewhere && sync.kind !== 'marker-reshaped') {
    throw new Failure('needs-repair', `${sync.title}. Repair this instead.`)
  }
  if (sync.state !== 'foreign' && !isEditedElsewhere) {
    throw new Failure(
      'nothing-to-import',
      'config.toml has no developer_instructions that were written elsewhere.',
    )
  }
  const { asText, withBoth } = reconcile(value, layers, cleanTitle(title))
  assertWithinLimits(withBoth ?? asText, layers)
  return withBoth ?? asText
}

export function importChange(
  { title, hash }: { title: string; hash: string },
  homes: Homes,
): Change {
  return {
    summary: 'Import developer_instructions as a layer',
    edits: async (read) => {
      const situation = asPreviewed(await readSituation(read, homes), hash)
      return editsFor(afterImport(situation, title), situation, homes)
    },
  }
}

function asPreviewed(situation: Situation, hash: string): Situation {
  if (situation.hash === hash) return situation
  throw new Failure('stale', 'The text changed since it was shown. Look at it again, then confirm.')
}
