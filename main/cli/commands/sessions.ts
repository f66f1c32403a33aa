import { resolve } from 'node:path'
import type { SessionList, SessionSummary, TokenUse } from '../../api/types.ts'
import { counted, figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { print } from '../output.ts'
import { endSessionProgress, showSessionProgress } from '../session-progress.ts'
import { withApp, type CommonOptions } from '../invocation.ts'
import { localTime, table } from '../terminal.ts'

interface Options extends CommonOptions {
  readonly since?: number
  readonly limit?: number
  readonly rebuild?: boolean
}

const TABLE_ROWS = 30

export function sessions(options: Options, dir?: string): Promise<void> {
  return withApp({ ...options, onAnnouncement: showSessionProgress }, async (call) => {
    if (options.rebuild) await call('sessions.rebuild', {})
    const list = await call('sessions.list', {
      project: dir === undefined ? null : resolve(dir),
      accept: 'current',
      since: options.since,
      limit: options.limit ?? (options.json ? undefined : TABLE_ROWS),
    }).finally(endSessionProgress)
    print(options, list, () => (list.totals.sessions > 0 ? describe(list) : describeNone(dir)))
    for (const { path, message } of list.problems) console.error(oneLine(`${path}: ${message}`))
  })
}

function describeNone(dir: string | undefined): string {
  if (dir === undefined) return 'No sessions found.'
  const hint = /^[\da-f]{8}[\da-f-]*$/.test(dir)
    ? ` For one session, run "codex-layers sessions show ${dir}".`
    : ''
  return oneLine(`No sessions found in ${resolve(dir)}.${hint}`)
}

function describe({ sessions, totals }: SessionList): string {
  const figures = ['Turns', 'Input', 'Cached', 'Output'].map((title) => ({
    title,
    alignRight: true,
  }))
  const columns = [{ title: 'Id' }, { title: 'Started' }, ...figures, { title: 'Project' }]
  const rows = sessions.map((session) => [
    session.id,
    localTime(session.startedAt),
    figure(session.turns),
    ...(session.inputTokens > 0
      ? [figure(session.inputTokens), cachedShare(session), figure(session.outputTokens)]
      : ['unrecorded', '', '']),
    [session.project, ...remarksOn(session)].join(' '),
  ])
  return [
    table(columns, rows),
    '',
    describeTotals(totals),
    ...(totals.sessions > rows.length
      ? [`The newest ${figure(rows.length)} are shown; --limit shows more.`]
      : []),
    ...(totals.damagedLines > 0
      ? [`Skipped ${counted(totals.damagedLines, 'damaged line')}.`]
      : []),
  ].join('\n')
}

function describeTotals(totals: SessionList['totals']): string {
  const { sessions, unrecordedSessions, inputTokens, outputTokens } = totals
  const all = counted(sessions, 'session')
  if (unrecordedSessions === sessions) return `${all}, with no token use recorded.`
  const sums = `${figure(inputTokens)} input tokens (${cachedShare(totals)} cached), ${figure(outputTokens)} output.`
  return unrecordedSessions === 0
    ? `${all}: ${sums}`
    : `${all}: at least ${sums} No token use is recorded for ${figure(unrecordedSessions)} of them.`
}

function remarksOn({ parent, isArchived, damagedLines }: SessionSummary): string[] {
  const remarks = [parent?.relation, isArchived && 'archived', damagedLines > 0 && 'damaged']
  return remarks.flatMap((remark) => (remark ? `(${remark})` : []))
}

function cachedShare({ inputTokens, cachedTokens }: TokenUse): string {
  return `${Math.round((100 * cachedTokens) / (inputTokens || 1))}%`
}
