import type { AuditFix, FixOutcome, Input, Target } from '../../api/types.ts'
import { folderWords } from '../../audit/folders.ts'
import { Failure } from '../../platform/failure.ts'
import {
  targetOf,
  withApp,
  type Call,
  type TargetOptions,
  type WriteOptions,
} from '../invocation.ts'
import { print } from '../output.ts'

interface AuditOptions extends TargetOptions, WriteOptions {
  readonly check?: boolean
  readonly strict?: boolean
  readonly headroom?: number
  readonly ignore?: string[]
  readonly format?: Input<'audit.report'>['format']
  readonly tokens?: boolean
  readonly confirm?: boolean
  readonly assumeTrusted?: boolean
  readonly raiseCap?: boolean
  readonly addFallback?: string
  readonly scope?: FixOutcome['scope']
}

export async function audit(options: AuditOptions, dir: string | undefined): Promise<void> {
  const target = targetOf(options, dir ?? '.')
  if (options.raiseCap || options.addFallback !== undefined)
    return withApp(options, (call) => applyFix(call, target, options))
  if (options.scope || options.dryRun)
    throw new Failure('bad-input', '--scope and --dry-run go with --raise-cap or --add-fallback.')

  // A prediction wants only Codex's version, which is not worth running the login shell for.
  const asksLoginShell = options.confirm === true
  const { headroom: headroomBytes, ignore, tokens, confirm, assumeTrusted } = options
  const format = options.format ?? (options.json ? 'json' : 'text')
  await withApp({ ...options, asksLoginShell }, async (call) => {
    const input = { target, format, headroomBytes, ignore, tokens, confirm, assumeTrusted }
    const { text, errors, warnings } = await call('audit.report', input)
    // Set first: a reader that leaves early, as `head` does, ends the process.
    if (options.strict ? errors + warnings > 0 : options.check && errors > 0) process.exitCode = 1
    process.stdout.write(text)
  })
}

async function applyFix(call: Call, target: Target, options: AuditOptions): Promise<void> {
  const { headroom: headroomBytes, assumeTrusted, addFallback: name, scope, dryRun } = options
  const { findings, start } = await call('audit.read', { target, headroomBytes, assumeTrusted })
  const offered = findings.flatMap(({ fixes }) => fixes)
  const fix: AuditFix | undefined =
    name === undefined
      ? offered.filter((fix) => fix.kind === 'raise-cap').sort((a, b) => b.bytes - a.bytes)[0]
      : (offered.find((fix) => fix.kind === 'add-fallback' && fix.name === name) ?? {
          kind: 'add-fallback',
          folder: start,
          name,
        })
  if (!fix) {
    const nothing = { changeId: null, summary: 'No chain needs a higher cap.', diff: '' }
    return print(options, nothing, ({ summary }) => summary)
  }
  const outcome = await call('audit.fix', { target, fix, scope, dryRun })
  const where =
    outcome.diff && outcome.difference ? [`That is for a start in ${folderWords(fix.folder)}.`] : []
  const { printChange } = await import('../writing.ts')
  printChange(options, outcome, { remarks: [...where, ...outcome.remarks] })
}
