import { TOOLS } from '../codex/request.ts'
import { survey, type Surroundings } from '../codex/survey.ts'
import { realPathOf } from '../platform/files.ts'
import { classOfLabel } from '../sessions/classes.ts'
import type { SessionIndex } from '../sessions/index/session-index.ts'
import type { Sighting } from '../sessions/types.ts'
import { describeLayer } from '../stack/known-layers.ts'
import type { Measurement } from '../stack/measurement.ts'
import { splitTools, type ToolText } from '../stack/tools.ts'
import type { Row, Target } from '../stack/types.ts'
import { changedAt } from './changed-at.ts'
import type { Occasion } from './types.ts'
import { occasionOf, readWitnesses, rootSessions } from './witnesses.ts'

const MAX_LABELS = 40
/** The user's own MCP servers are not started for a measurement. Connectors come through this one. */
const OWN_MCP_SERVER = /^mcp__(?!codex_apps)|^(list|read)_mcp_resource/

export type Found = Occasion & { readonly text: string }

/**
 * The newest sighting of each layer that a measurement cannot see, by its row's id. What the account
 * decides is the same in every project; anything else must have been seen `here`.
 */
export function unmeasuredSightings(
  rows: readonly Row[],
  here: readonly Sighting[],
  anywhere: readonly Sighting[],
): [id: string, sighting: Sighting][] {
  // Versions of Codex label some layers differently, so a row is found by its name.
  const rowFor = ({ name }: Sighting): Row | undefined =>
    rows.find((row) => row.name === describeLayer(name).name)
  const ofAccount = anywhere.filter((sighting) => {
    const content = rowFor(sighting)?.content
    return content?.state === 'absent' && content.reason === 'needs-account'
  })
  const unmeasured = [...here, ...ofAccount]
    .filter((sighting) => (rowFor(sighting)?.content.source ?? 'unobserved') === 'unobserved')
    .sort((a, b) => b.at - a.at)
  return [...Map.groupBy(unmeasured, (sighting) => rowFor(sighting)?.id ?? sighting.name)]
    .slice(0, MAX_LABELS)
    .map(([id, [newest]]) => [id, newest!])
}

export function seenRow(id: string, role: string): Row {
  const { name, description, family } = describeLayer(id)
  return {
    rowId: id,
    id,
    name,
    description,
    family,
    class: classOfLabel(id, role),
    key: null,
    control: { kind: 'extension' },
    content: {
      state: 'absent',
      source: 'unobserved',
      reason: 'not-run',
      label: 'Not measured',
      explanation: 'A session had it, and the measurement does not.',
      path: null,
    },
  }
}

/**
 * The tools that a like session had and the measurement lacks. With another folder, model, Codex or
 * config, the difference would mean nothing.
 */
export async function unmeasuredTools(
  target: Target,
  measurement: Measurement | undefined,
  index: SessionIndex,
  surroundings: Surroundings,
  signal: AbortSignal,
): Promise<Found | undefined> {
  // A session does not record its profile.
  if (measurement?.dryRunFailure !== null || target.profile !== null) return undefined
  const { layers, model, codex } = measurement
  const { user, project } = await survey(target, surroundings)
  if (project === null) return undefined
  const since = await changedAt(user.path, ...project.configs.map(({ path }) => path))
  const alike = rootSessions(index, { project: project.cwd, since }, Infinity).filter(
    (session) =>
      realPathOf(session.project ?? '') === project.cwd &&
      session.model === model.slug &&
      session.codexVersion === codex.version,
  )
  const [witness] = await readWitnesses(alike.slice(0, 1), 'opening', surroundings.homes, signal)
  if (!witness?.opening) return undefined
  const namesIn = (tools: readonly ToolText[]): string[] =>
    tools.flatMap(({ name, nested }) => [name, ...namesIn(nested)])
  const measured = new Set(namesIn(layers.flatMap(({ tools }) => tools)))
  const lacking = (tools: readonly ToolText[]): string[] =>
    tools
      .filter(({ name, namespace }) => ![name, namespace ?? ''].some((n) => OWN_MCP_SERVER.test(n)))
      .flatMap(({ name, text, nested }) => (measured.has(name) ? lacking(nested) : text))
  const texts = witness.opening.flatMap(({ label, text }) =>
    label === TOOLS ? lacking(splitTools(text)) : [],
  )
  const { session } = witness
  if (texts.length > 0) return { text: texts.join('\n'), ...occasionOf(session, session.startedAt) }
  return undefined
}
