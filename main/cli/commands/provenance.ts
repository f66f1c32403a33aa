import { resolve } from 'node:path'
import type { ReviewSubject } from '../../api/calls/provenance.ts'
import { projectFolders, realFolder } from '../../codex/project.ts'
import { Failure } from '../../platform/failure.ts'
import { counted } from '../../platform/figure.ts'
import { readTextFile } from '../../platform/files.ts'
import { oneLine } from '../../platform/one-line.ts'
import { failuresOf } from '../../provenance/exceptions.ts'
import { pickFindings } from '../../provenance/approvals.ts'
import { withApp, type Call, type CommonOptions } from '../invocation.ts'
import { print } from '../output.ts'
import { askYesOrNo } from '../terminal.ts'
import { describeFinding, REVIEW_FORMATS } from '../reports/provenance.ts'

/** Codex sets these for the commands that it runs, and can give those a terminal. */
const SET_BY_CODEX = ['CODEX_THREAD_ID', 'CODEX_SANDBOX', 'CODEX_CI']

interface ReviewOptions extends CommonOptions {
  readonly session?: string
  readonly working?: boolean
  readonly staged?: boolean
  readonly since?: string
  readonly check?: boolean
  readonly except?: string
  readonly format?: keyof typeof REVIEW_FORMATS
  readonly dir?: string
}

export function provenance(options: ReviewOptions, dir: string | undefined): Promise<void> {
  return withApp(options, async (call) => {
    const list = options.except === undefined ? '' : await readTextFile(resolve(options.except))
    if (list === null)
      throw new Failure(
        'bad-input',
        `${options.except} does not exist. Create it, or leave out --except.`,
      )
    const review = await call('provenance.review', { subject: await subjectOf(options, dir, call) })
    const failures = options.check ? failuresOf(review, list) : []
    // Set first: a reader that leaves early, as `head` does, ends the process.
    if (failures.length > 0) process.exitCode = 1
    process.stdout.write(REVIEW_FORMATS[options.format ?? (options.json ? 'json' : 'text')](review))
    if (failures.length > 0) {
      const lines = failures.map((failure) => `  ${oneLine(failure)}`)
      console.error(
        [
          '\nThe check fails on these. To let one pass, list it in the file of --except:',
          ...lines,
        ].join('\n'),
      )
    }
  })
}

export const approve = (options: ReviewOptions, ids: string[]) => decide(options, ids, true)
export const withdraw = (options: ReviewOptions, ids: string[]) => decide(options, ids, false)

async function decide(options: ReviewOptions, ids: string[], isApproved: boolean): Promise<void> {
  if (
    !process.stdin.isTTY ||
    !process.stderr.isTTY ||
    SET_BY_CODEX.some((name) => process.env[name])
  ) {
    throw new Failure(
      'needs-a-person',
      'Only a person can give or withdraw an approval, and Codex or a script could be running this command. Run it in a terminal of your own, or use the window.',
    )
  }
  await withApp(options, async (call) => {
    const subject = await subjectOf(options, options.dir, call)
    const { findings, approved } = await call('provenance.review', { subject })
    const picked = pickFindings([...findings, ...approved], ids)
    const what = counted(picked.length, 'passage')
    console.error(`${picked.map(describeFinding).join('\n\n')}\n`)
    const question = isApproved
      ? `Approve ${what} as project content, until the file changes?`
      : `Withdraw the approval of ${what}?`
    if (!(await askYesOrNo(question))) throw new Failure('not-confirmed', 'Nothing was changed.')
    const review = await call('provenance.approve', { subject, ids, isApproved })
    print(options, review, () => `${isApproved ? 'Approved' : 'Withdrew the approval of'} ${what}.`)
  })
}

async function subjectOf(
  { session, working, staged, since }: ReviewOptions,
  dir: string | undefined,
  call: Call,
): Promise<ReviewSubject> {
  const isDiff = working || staged || since !== undefined || session === undefined
  const folder = resolve(dir ?? '.')
  return {
    project: dir === undefined && !isDiff ? null : folder,
    session: session === 'last' ? await newestSession(folder, call) : (session ?? null),
    changes: !isDiff ? 'session' : staged ? 'staged' : since === undefined ? 'working' : 'since',
    base: since,
  }
}

async function newestSession(folder: string, call: Call): Promise<string> {
  const project = projectFolders(await realFolder(folder), ['.git'])[0]!
  const { sessions } = await call('sessions.list', { project, accept: 'current' })
  const newest = sessions.find(({ parent }) => parent?.relation !== 'sub-agent')
  if (newest) return newest.id
  throw new Failure(
    'no-such-session',
    `No session was started in ${project}. Leave out --session to review without one.`,
  )
}
