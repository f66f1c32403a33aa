import type { Lever, LeverList, RecentUse, Target, TrimPlan } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { counted, figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { problemOf } from '../../stack/stack.ts'
import { print } from '../output.ts'
import { endSessionProgress, showSessionProgress } from '../session-progress.ts'
import { targetOf, withApp } from '../invocation.ts'
import type { Call, TargetOptions, WriteOptions } from '../invocation.ts'
import { colouredDiff, localTime, paint, table } from '../terminal.ts'
import { printChange } from '../writing.ts'

const SAFETY_REMARK =
  'This changes approvals or the shell, or what the model is told about the sandbox.'

interface Options extends TargetOptions, WriteOptions {
  readonly apply?: boolean
  readonly only?: string[]
  readonly with?: string[]
  readonly without?: string[]
  readonly release?: string
  readonly startMcp?: boolean
}

export function trim(options: Options, dir?: string): Promise<void> {
  return withApp({ ...options, onAnnouncement: showSessionProgress }, async (call) => {
    const target = targetOf(options, dir)
    const { release, dryRun, startMcp } = options
    if (release !== undefined)
      return printChange(options, await call('trim.release', { target, id: release, dryRun }))
    if (options.apply) return apply(target, options, call)
    const list = await readLevers(target, options, call)
    const plan = await call('trim.plan', { target, ids: chosen(list, options), startMcp })
    print(options, { ...list, plan }, () => describe(list, plan, options))
  })
}

/** Unlike the window, the command waits for the index, so that its plan is the same every time. */
async function readLevers(target: Target, { startMcp }: Options, call: Call): Promise<LeverList> {
  // If the sessions cannot be read, the list says why.
  await call('sessions.list', { project: null, accept: 'current', limit: 1 }).catch(problemOf)
  endSessionProgress()
  return call('trim.levers', { target, accept: 'all', startMcp })
}

async function apply(target: Target, options: Options, call: Call): Promise<void> {
  const { dryRun, startMcp } = options
  const ids = options.only ?? (await defaultPlan(target, options, call))
  const plan = await call('trim.plan', { target, ids, startMcp })
  const changed = await call('trim.apply', { target, ids, revision: plan.revision, dryRun })
  // The write's own check never starts a server; the plan's figure may count them.
  const difference = startMcp ? null : changed.difference
  const remarks = changed.diff
    ? [headline(plan), ...(plan.changesSafety ? [SAFETY_REMARK] : [])]
    : []
  printChange(options, { ...changed, difference }, { plan, remarks })
}

async function defaultPlan(target: Target, options: Options, call: Call): Promise<string[]> {
  const list = await readLevers(target, options, call)
  if (list.areSessionsRead) return chosen(list, options)
  throw new Failure('sessions-unread', `${list.notes[0]} Or name the levers with --only.`)
}

function chosen({ levers, leftOut }: LeverList, options: Options): string[] {
  const { only, with: added = [], without = [] } = options
  // A slip here would apply the very lever that was meant to stay out.
  const known = new Set([...levers.map(({ id }) => id), ...leftOut.map(({ key }) => key)])
  const unknown = without.find((id) => !known.has(id))
  if (unknown !== undefined)
    throw new Failure('no-such-lever', `There is no lever "${unknown}". "trim" lists them.`)
  const preselected = levers.filter((lever) => lever.isPreselected).map(({ id }) => id)
  return only ?? [...preselected, ...added].filter((id) => !without.includes(id))
}

function percent(part: number, whole: number, digits = 1): string {
  return `${((part / whole) * 100).toFixed(digits)}%`
}

function headline({ ids, before, after, savedBytes, savedTokens, windowTokens }: TrimPlan): string {
  if (ids.length === 0)
    return `No lever is planned. The prompt has ${figure(before.tokens)} tokens.`
  return (
    `The plan saves ${figure(savedTokens)} tokens a request, ${percent(savedTokens, windowTokens)} of the window: ` +
    `${figure(before.tokens)} become ${figure(after.tokens)} (${percent(savedBytes, before.bytes)} fewer bytes).`
  )
}

function describeUse(use: RecentUse): string {
  if (use.kind === 'used') return `used ${localTime(use.at).slice(0, 10)}`
  if (use.kind === 'unused') return `not in ${counted(use.sessions, 'session')}`
  return use.kind === 'unknown' ? 'unknown' : ''
}

function describe({ levers, leftOut, notes }: LeverList, plan: TrimPlan, options: Options): string {
  const mark = ({ id, isApplied }: Lever): string =>
    isApplied ? 'on' : plan.ids.includes(id) ? '[x]' : '[ ]'
  const rowOf = (lever: Lever): string[] => [
    mark(lever),
    lever.id,
    ...(lever.unmeasured && lever.savedBytes === 0
      ? ['?', '?']
      : [figure(lever.savedTokens), percent(lever.savedTokens, plan.windowTokens, 2)]),
    describeUse(lever.use),
  ]
  const section = (title: string, rows: readonly Lever[]): string[] => {
    if (rows.length === 0) return []
    const figures = ['Tokens', 'Window'].map((name) => ({ title: name, alignRight: true }))
    const columns = [{ title: '' }, { title }, ...figures, { title: 'Recent use' }]
    const [header = '', ...lines] = table(columns, rows.map(rowOf)).split('\n')
    const cost = ({ loses, unmeasured }: Lever): string =>
      paint('dim', `     ${oneLine([loses, unmeasured ?? []].flat().join(' '))}`)
    return ['', header, ...rows.flatMap((lever, index) => [lines[index] ?? '', cost(lever)])]
  }
  const { safety = [], other = [] } = Object.groupBy(levers, (lever) =>
    lever.changesSafety ? 'safety' : 'other',
  )
  const reasons = leftOut.map(({ key, why }) => [key, why])
  return [
    paint('bold', headline(plan)),
    ...(plan.changesSafety ? [SAFETY_REMARK] : []),
    ...section('Lever, and what you give up', other),
    ...section('Changes safety; never preselected', safety),
    ...(reasons.length > 0 ? ['', table([{ title: 'Left out' }, { title: 'Why' }], reasons)] : []),
    ...notes.map((note) => `\n${oneLine(note)}`),
    ...(options.dryRun && plan.diff ? ['', colouredDiff(plan.diff)] : []),
    '',
    'Each lever was measured alone, and the plan [x] as a whole. Add --apply to write it.',
  ].join('\n')
}
