/** A session beside another, or beside today's stack, minding what each side cannot show. */
import { existsSync } from 'node:fs'
import { BASE_PROMPT, TOOLS } from '../../codex/request.ts'
import { Failure } from '../../platform/failure.ts'
import type { ComparedLayer, Side } from '../../sessions/outline/compare.ts'
import { HEADER_NOTE } from '../../sessions/outline/outline.ts'
import { isFromHeader, isUnlabelled } from '../../sessions/transcript/pieces.ts'
import type { ComparedSide, Comparison } from '../../sessions/types.ts'
import { explainAbsence } from '../../stack/absence.ts'
import { describeLayer } from '../../stack/known-layers.ts'
import { splitTools } from '../../stack/tools.ts'
import type { Client } from '../client.ts'
import { lookNow } from './reading.ts'
import { openSession, type OpenSession } from './session-reading.ts'

interface View {
  readonly side: ComparedSide
  readonly layers: readonly ComparedLayer[]
  readonly isBaseFromHeader: boolean
  /** Whether a label's absence means that it was not sent. */
  readonly canShow: (label: string) => boolean
}

const TOOLS_NOTE =
  "Today's stack is measured without your sign-in or MCP servers. Tools that come from those look removed, and may not be."

export async function compareSessions(
  beforeId: string,
  afterId: string | null,
  client: Client,
): Promise<Comparison> {
  const session = await openSession(beforeId, client)
  const before = viewOf(session)
  const after =
    afterId === null
      ? await viewOfToday(session.summary.project, before.side.model, client)
      : viewOf(await openSession(afterId, client))
  const reader = await client.services.sessionReader()
  const layers = await reader.compare(sideOf(before, after), sideOf(after, before), client.closed)
  const isChanged = (wanted: string): boolean =>
    layers.some(({ label, status }) => label === wanted && status === 'changed')
  const notes: string[] = []
  if (afterId === null && isChanged(TOOLS)) notes.push(TOOLS_NOTE)
  if (before.isBaseFromHeader !== after.isBaseFromHeader && isChanged(BASE_PROMPT))
    notes.push(HEADER_NOTE)
  return {
    before: before.side,
    after: after.side,
    layers: layers.map((layer) => ({ ...layer, name: describeLayer(layer.label).name })),
    notes,
  }
}

function viewOf({ summary, outline, tokensOf }: OpenSession): View {
  const { id, startedAt, codexVersion } = summary
  return {
    side: { id, at: startedAt, codexVersion, model: outline.openingModel },
    layers: outline.layers.map(({ label, text, bytes }) => ({
      label,
      text,
      bytes,
      tokens: tokensOf(text),
    })),
    isBaseFromHeader: outline.layers.some(isFromHeader),
    canShow: (label) => outline.isWhole && outline.layers.length > 0 && label !== TOOLS,
  }
}

async function viewOfToday(
  project: string | null,
  model: string | null,
  client: Client,
): Promise<View> {
  if (project === null || !existsSync(project)) {
    const cause = project === null ? 'names no folder' : `ran in ${project}, which no longer exists`
    const message = `This session ${cause}, so it has no stack today. Compare it with another session.`
    throw new Failure('project-gone', message)
  }
  const look = await lookNow({ project, model, profile: null }, client)
  const { measurement, problem } = look
  if (!measurement) throw new Failure(problem!.code, problem!.message)
  return {
    side: {
      id: null,
      at: measurement.measuredAt,
      codexVersion: measurement.codex.version,
      model: measurement.model.slug,
    },
    layers: measurement.layers.map(({ id, text, bytes, tokens }) => ({
      label: id,
      text,
      bytes,
      tokens,
    })),
    isBaseFromHeader: false,
    canShow: (label) => explainAbsence(label, describeLayer(label), look).source === 'measured',
  }
}

function sideOf({ layers, canShow }: View, other: View): Side {
  // A layer with no label may be any of those on the other side.
  const hasUnlabelled = layers.some(isUnlabelled)
  const hidden = other.layers.filter(
    (layer) => hasUnlabelled || isUnlabelled(layer) || !canShow(layer.label),
  )
  return {
    layers: layers.map(withToolSections),
    unobserved: hidden.map(({ label }) => label),
  }
}

export function withToolSections(layer: ComparedLayer): ComparedLayer {
  return layer.label === TOOLS ? { ...layer, sections: toolsByName(layer.text) } : layer
}

/** Line breaks in a description are real ones here, so that one changed word is one changed line. */
function toolsByName(json: string): Map<string, string> {
  return new Map(
    splitTools(json).map(({ namespace, name, text }) => [
      namespace === null ? name : `${namespace}.${name}`,
      JSON.stringify(JSON.parse(text), null, 2).replace(/\\./g, (escape) =>
        escape === '\\n' ? '\n' : escape,
      ),
    ]),
  )
}
