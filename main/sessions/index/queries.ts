/** What the index is asked. Each query runs on the main thread, so each has an index to serve it. */
import { sep } from 'node:path'
import type { Database } from '../../platform/storage/database.ts'
import { Failure } from '../../platform/failure.ts'
import { realPathOf } from '../../platform/files.ts'
import { oneLine } from '../../platform/one-line.ts'
import type { FileState } from './thread-reader.ts'
import type { SessionList, SessionSummary, Sighting, Sightings } from '../types.ts'

export interface SessionFilter {
  /** Sessions that started in this folder or below it. */
  readonly project?: string | null
  /** Sessions that started at or after `since`, and before `until`. */
  readonly since?: number
  readonly until?: number
  readonly offset?: number
  readonly limit?: number
}

export interface SightingFilter extends Pick<SessionFilter, 'project'> {
  readonly since: number
  readonly kind?: Sighting['kind']
}

type Sighted = Pick<Sighting, 'kind' | 'name'>

type Row = Omit<SessionSummary, 'isArchived' | 'parent'> & {
  readonly thread?: number
  readonly isArchived: number
  readonly parentId: string | null
  readonly relation: 'fork' | 'sub-agent'
}

// On Windows a folder is recorded in the letter case in which it was typed.
const PROJECT = process.platform === 'win32' ? 'project COLLATE NOCASE' : 'project'
const IN_PROJECT = `(@project IS NULL OR ${PROJECT} IN (@project, @real)
  OR substr(${PROJECT}, 1, length(@below)) = @below
  OR substr(${PROJECT}, 1, length(@belowReal)) = @belowReal)`
const MATCHING = `FROM sessions INDEXED BY sessions_by_start
  WHERE startedAt >= @since AND startedAt < @until AND ${IN_PROJECT}`
const SUMMED = ['inputTokens', 'cachedTokens', 'outputTokens', 'damagedLines'] as const

/** Codex records a folder as it was given, or with its links resolved. */
function projectParameters(project: string | null = null): Record<string, string | null> {
  const real = project && realPathOf(project)
  const below = (path: string | null): string | null =>
    path && (path.endsWith(sep) ? path : path + sep)
  return { project, real, below: below(project), belowReal: below(real) }
}

function parametersOf(filter: SessionFilter) {
  const { since = 0, until = Number.MAX_SAFE_INTEGER, offset = 0, limit = -1 } = filter
  return { ...projectParameters(filter.project), since, until, offset, limit }
}

function newest(database: Database, parameters: object, condition = 'true'): SessionSummary[] {
  return database
    .prepare<object, Row>(
      `SELECT * ${MATCHING} AND ${condition} ORDER BY startedAt DESC, id DESC LIMIT @limit OFFSET @offset`,
    )
    .all(parameters)
    .map(summaryOf)
}

export function listRoots(database: Database, filter: SessionFilter): SessionSummary[] {
  return newest(database, parametersOf(filter), 'parentId IS NULL AND turns > 0')
}

export function listSessions(database: Database, filter: SessionFilter): SessionList {
  const range = parametersOf(filter)
  const projects = database.prepare<[], SessionList['projects'][number]>(
    `SELECT project AS path, count(*) AS sessions FROM sessions WHERE project IS NOT NULL
     GROUP BY project ORDER BY max(updatedAt) DESC`,
  )
  const problems = database.prepare<[], SessionList['problems'][number]>(
    'SELECT path, message FROM problems ORDER BY path',
  )
  return {
    sessions: newest(database, range),
    ...sumByDay(database, range),
    projects: projects.all(),
    problems: problems.all(),
  }
}

/** A query for each day that has sessions: SQLite's own local time is slow, and asks per row. */
function sumByDay(
  database: Database,
  range: { since: number; until: number },
): Pick<SessionList, 'days' | 'totals'> {
  const firstStart = database
    .prepare<object, number>(`SELECT startedAt ${MATCHING} ORDER BY startedAt LIMIT 1`)
    .pluck()
  const sums = database.prepare<object, SessionList['totals']>(
    `SELECT count(*) AS sessions, total(inputTokens = 0) AS unrecordedSessions,
       ${SUMMED.map((name) => `total(${name}) AS ${name}`).join(', ')} ${MATCHING}`,
  )
  const totals = {
    sessions: 0,
    unrecordedSessions: 0,
    inputTokens: 0,
    cachedTokens: 0,
    outputTokens: 0,
    damagedLines: 0,
  }
  const days = []
  for (let since = firstStart.get(range); since !== undefined;) {
    const date = new Date(since)
    const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()]
      .map((part) => String(part).padStart(2, '0'))
      .join('-')
    const until = Math.min(range.until, date.setHours(24, 0, 0, 0) || Infinity)
    const sum = sums.get({ ...range, since, until })!
    for (const name of ['sessions', 'unrecordedSessions', ...SUMMED] as const)
      totals[name] += sum[name]
    const { sessions, inputTokens, cachedTokens, outputTokens } = sum
    days.push({ day, sessions, inputTokens, cachedTokens, outputTokens })
    since = firstStart.get({ ...range, since: until })
  }
  return { totals, days }
}

export function findSession(database: Database, prefix: string): SessionSummary {
  const [first, second] = database
    .prepare<object, Row>(
      'SELECT * FROM sessions WHERE id >= @prefix AND id < @prefix || char(1114111) ORDER BY id LIMIT 2',
    )
    .all({ prefix })
  if (first && (!second || first.id === prefix)) return summaryOf(first)
  throw first
    ? new Failure(
        'ambiguous-session',
        `More than one session's id starts with "${oneLine(prefix)}". Give more of the id.`,
      )
    : new Failure(
        'unknown-session',
        whyNoSession(database, prefix) ??
          `No session has the id "${oneLine(prefix)}". "codex-layers sessions" lists them.`,
      )
}

/** For a file that has the id in its name, and gave not one record. */
function whyNoSession(database: Database, prefix: string): string | null {
  const files = database
    .prepare<object, string>(
      'SELECT files FROM threads WHERE name >= @prefix AND name < @prefix || char(1114111)',
    )
    .pluck()
    .get({ prefix })
  const [state] = JSON.parse(files ?? '[]') as FileState[]
  if (state === undefined || state.lastLine !== null) return null
  const cause =
    state.file.size === 0
      ? 'It is empty.'
      : 'It holds no whole record. Each line must end in LF or CRLF; a CR alone ends none.'
  return `${oneLine(state.file.path)} cannot be shown. ${state.problem ?? cause}`
}

/** Oldest first; none for an unknown id. */
export function filesOfSession(database: Database, id: string): readonly FileState[] {
  const files = database
    .prepare<[string], string>(
      'SELECT files FROM sessions JOIN threads ON number = thread WHERE id = ?',
    )
    .pluck()
    .get(id)
  return JSON.parse(files ?? '[]') as FileState[]
}

export function listSighted(database: Database, { kind }: SightingFilter): Sighted[] {
  return database
    .prepare<object, Sighted>(
      `SELECT DISTINCT kind, name FROM sightings ${kind ? 'WHERE kind = @kind' : ''} ORDER BY 1, 2`,
    )
    .all({ kind })
}

/** Null when no session that the filter takes has it. */
export function findSighting(
  database: Database,
  { kind, name }: Sighted,
  { since, project }: SightingFilter,
): Sighting | null {
  const inProject = `AND EXISTS (SELECT 1 FROM sessions WHERE thread = seen.thread AND ${IN_PROJECT})`
  // `thread` is that of the newest row only while `max(at)` is the one min or max here.
  const row = database
    .prepare<object, Omit<Sighting, 'isGuess'> & { isGuess: number }>(
      `SELECT kind, name, newest.at, sessions, newest.isGuess, id AS sessionId, ref FROM (
         SELECT max(at) AS at, thread, count(*) AS sessions, sum(isGuess) = count(*) AS isGuess
         FROM sightings AS seen INDEXED BY sightings_by_name
         WHERE kind = @kind AND name = @name AND at >= @since ${project ? inProject : ''}
       ) AS newest JOIN sightings USING (thread) JOIN sessions USING (thread)
       WHERE kind = @kind AND name = @name`,
    )
    .get({ ...projectParameters(project), since, kind, name })
  return row ? { ...row, isGuess: Boolean(row.isGuess) } : null
}

export function reachOf(
  database: Database,
  { since, project }: SightingFilter,
): Omit<Sightings, 'sightings'> {
  return database
    .prepare<object, Omit<Sightings, 'sightings'>>(
      `SELECT min(startedAt) AS firstSessionAt, count(*) FILTER (WHERE updatedAt >= @since) AS sessions
       FROM sessions WHERE ${IN_PROJECT}`,
    )
    .get({ ...projectParameters(project), since })!
}

function summaryOf({ parentId, relation, isArchived, ...row }: Row): SessionSummary {
  const summary = {
    ...row,
    isArchived: isArchived === 1,
    parent: parentId === null ? null : { id: parentId, relation },
  }
  delete summary.thread
  return summary
}
