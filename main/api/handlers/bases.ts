import { newId } from '../../instructions/text.ts'
import { measureOwnBase } from '../../instructions/own-base.ts'
import type { BaseUpdate } from '../../instructions/types.ts'
import { readChoice } from '../../instructions/variant-files.ts'
import {
  addVariant,
  deleteVariant,
  editVariant,
  importBase,
  previewBaseImport,
  readBases,
  useVariant,
} from '../../instructions/variants.ts'
import { readTextFile } from '../../platform/files.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { lookNow } from '../workflows/reading.ts'
import { changePrompt } from '../workflows/writing.ts'

export const handlers: Handlers<Extract<CallName, `${'base' | 'bases'}.${string}`>> = {
  'bases.read': (_input, { services }) =>
    readBases(services.homes, services.tokens, services.notebook),

  'base.own': async ({ target }, client) => {
    // The model may come from a profile or a project.
    const model = target.model ?? (await lookNow(target, client)).measurement?.model.slug ?? null
    return measureOwnBase(model, client.services, client.closed)
  },

  'base.update': ({ id }, client) => updateFor(id, client),

  'base.acknowledge': async ({ id }, client) => {
    const update = await updateFor(id, client)
    if (update) client.services.notebook.noteOrigin(id, update.now)
    client.announceToAll({ changed: 'instructions' })
    return null
  },

  'base.add': async (request, client) => {
    const { services } = client
    const id = newId()
    const change = addVariant(id, request, request.use, services.homes)
    if (request.fromModel !== null && !request.dryRun) {
      // A Codex that cannot be asked must not stand in the way of saving.
      const own = await measureOwnBase(request.fromModel, services, client.closed).catch(() => null)
      if (own) services.notebook.noteOrigin(id, own)
    }
    return { ...(await changePrompt(change, request, client)), id }
  },

  'base.edit': (request, client) =>
    changePrompt(
      editVariant(request.id, request, request.revision, client.services.homes),
      request,
      client,
    ),

  'base.use': async (request, client) => {
    const { homes, notebook } = client.services
    const earlier = await readChoice(readTextFile, homes)
    if (earlier.kind === 'variant' && !request.dryRun) notebook.noteUsed(earlier.id)
    return changePrompt(await useVariant(request.id, homes), request, client)
  },

  'base.delete': async (request, client) =>
    changePrompt(await deleteVariant(request.id, client.services.homes), request, client),

  'base.previewImport': ({ title }, { services }) =>
    previewBaseImport(readTextFile, services.homes, title),

  'base.import': async (request, client) => {
    const id = newId()
    return {
      ...(await changePrompt(importBase(id, request, client.services.homes), request, client)),
      id,
    }
  },
}

async function updateFor(id: string, { services, closed }: Client): Promise<BaseUpdate | null> {
  const then = services.notebook.originOf(id)
  if (then === undefined) return null
  const now = await measureOwnBase(then.model, services, closed)
  return now.text === then.text ? null : { then, now }
}
