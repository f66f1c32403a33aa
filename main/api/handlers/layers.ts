import { diffFile } from '../../changes/diff.ts'
import { planChange } from '../../changes/plan.ts'
import type { Change } from '../../changes/change.ts'
import {
  adding,
  deleting,
  editing,
  enabling,
  findLayer,
  layersChange,
  moving,
  readLayers,
  type Rearrange,
} from '../../instructions/layers.ts'
import { fromMarkdown, toMarkdown } from '../../instructions/markdown.ts'
import { PRESETS } from '../../instructions/presets.ts'
import {
  afterImport,
  backupPaths,
  IMPORT_TITLE,
  importChange,
  repairChange,
  waysOut,
} from '../../instructions/repair.ts'
import { assertSafeToSave, drift, readSituation } from '../../instructions/sync.ts'
import { newId, quoted } from '../../instructions/text.ts'
import type { Repair } from '../../instructions/types.ts'
import { Failure } from '../../platform/failure.ts'
import { readTextFile } from '../../platform/files.ts'
import { problemOf } from '../../stack/stack.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { readStack } from '../workflows/reading.ts'
import type { Services } from '../services.ts'
import type { PromptChanged } from '../types.ts'
import { changePrompt, type WriteRequest } from '../workflows/writing.ts'

export const handlers: Handlers<Extract<CallName, `${'layer' | 'layers' | 'repair'}.${string}`>> = {
  'layers.read': async (_input, { services }) => {
    const [layers, journal] = await Promise.all([
      readLayers(services.homes, services.tokens),
      journalRepair(services),
    ])
    return { ...layers, sync: journal?.sync ?? layers.sync }
  },

  'layers.presets': () => PRESETS,

  'layers.toMarkdown': async (_input, { services }) => {
    const { layers } = await readLayers(services.homes, services.tokens)
    return layers.map((layer, index) => ({ id: layer.id, ...toMarkdown(layer, index + 1) }))
  },

  'layers.fromMarkdown': ({ files }) => files.map(({ name, text }) => fromMarkdown(name, text)),

  'layers.add': async (request, client) => {
    const added = request.layers.map((layer) => ({ ...layer, id: layer.id ?? newId() }))
    const what =
      added.length === 1
        ? `the layer ${quoted(added[0]?.title.trim() ?? '')}`
        : `${added.length} layers`
    const change = layersChange(`Add ${what}`, adding(added, request.at), client.services.homes)
    return { ...(await changePrompt(change, request, client)), ids: added.map(({ id }) => id) }
  },

  'layer.edit': (request, client) =>
    rearrange('Edit the layer %', editing(request.id, request, request.revision), request, client),

  'layer.enable': (request, client) =>
    rearrange(
      `Switch the layer % ${request.enabled ? 'on' : 'off'}`,
      enabling(request.id, request.enabled),
      request,
      client,
    ),

  'layer.move': (request, client) =>
    rearrange('Move the layer %', moving(request.id, request.to), request, client),

  'layer.delete': (request, client) =>
    rearrange('Delete the layer %', deleting(request.id), request, client),

  'layer.previewImport': async ({ title = IMPORT_TITLE }, { services: { homes } }) => {
    const situation = await readSituation(readTextFile, homes)
    const { value: body, hash, layers } = situation
    const layerCount = afterImport(situation, title).length - layers.length
    const diff = await diffOf(importChange({ title, hash }, homes))
    return { title, body, bodyBytes: Buffer.byteLength(body), layerCount, diff, hash }
  },

  'layer.import': (request, client) =>
    changePrompt(importChange(request, client.services.homes), request, client),

  'repair.preview': async (_input, { services }) =>
    (await journalRepair(services)) ?? driftRepair(services),

  'repair.apply': async (request, client) => {
    const { homes } = client.services
    if (request.choice === 'recover') return { ...(await recover(request, client)), backups: [] }
    const backups = backupPaths(await readSituation(readTextFile, homes), homes)
    const changed = await changePrompt(repairChange(request, backups, homes), request, client)
    return { ...changed, backups: request.dryRun ? [] : Object.values(backups) }
  },
}

/** `%` in the summary stands for the layer's title. */
async function rearrange(
  summary: string,
  how: Rearrange,
  request: WriteRequest & { id: string },
  client: Client,
): Promise<PromptChanged> {
  const { homes } = client.services
  const situation = await readSituation(readTextFile, homes)
  if (situation.store.kind === 'damaged') assertSafeToSave(situation)
  const { title } = findLayer(situation.layers, request.id)
  return changePrompt(
    layersChange(
      summary.replace('%', () => quoted(title)),
      how,
      homes,
    ),
    request,
    client,
  )
}

/** A diff alone, without the wait for Codex to check it. */
async function diffOf(change: Change): Promise<string> {
  const steps = await planChange(change, readTextFile)
  return steps.flatMap((step) => (step.before === step.after ? [] : diffFile(step).diff)).join('')
}

async function driftRepair({ homes }: Services): Promise<Repair> {
  const situation = await readSituation(readTextFile, homes)
  const { sync, hash } = situation
  const options = []
  let refusal: string | null = null
  let sides: Repair['sides'] = null
  try {
    const found = waysOut(situation)
    sides = found.sides
    for (const { choice, title, explanation } of found.ways) {
      const diff = await diffOf(repairChange({ choice, hash }, {}, homes)).catch(
        (error: unknown) => {
          refusal = problemOf(error).message
        },
      )
      if (diff !== undefined) options.push({ choice, title, explanation, diff })
    }
  } catch (error) {
    refusal = problemOf(error).message
  }
  return { sync, sides, options, refusal: options.length === 0 ? refusal : null, hash }
}

async function journalRepair(services: Services): Promise<Repair | null> {
  const journal = await (await services.writer()).pendingJournal()
  if (journal === null) return null
  const sync = drift(
    'journal-present',
    'A write was interrupted',
    `${journal.owner} was stopped while it wrote, and left ${journal.path}.`,
  )
  const repair = { sync, sides: null, hash: 'journal' }
  if (journal.action === 'refuse') return { ...repair, options: [], refusal: journal.reason }
  const explanation =
    journal.action === 'keep'
      ? 'The write was complete, so only its journal goes.'
      : 'The files go back to what the journal recorded before the write.'
  const diff = journal.files.map((file) => file.diff).join('')
  return {
    ...repair,
    options: [{ choice: 'recover', title: 'Recover', explanation, diff }],
    refusal: null,
  }
}

async function recover({ target, dryRun }: WriteRequest, client: Client): Promise<PromptChanged> {
  const repair = await journalRepair(client.services)
  const [option] = repair?.options ?? []
  if (!option)
    throw new Failure('recovery-refused', repair?.refusal ?? 'No write is waiting to be recovered.')
  if (!dryRun) {
    await (await client.services.writer()).recover()
    client.announceToAll({ changed: 'history' })
    client.announceToAll({ changed: 'instructions' })
  }
  const stack = await readStack({ target, accept: 'current' }, client, client.closed)
  return {
    changeId: null,
    summary: 'Recover an interrupted write',
    diff: option.diff,
    difference: null,
    stack,
  }
}
