import { targetOf, withApp, type TargetOptions } from '../session.ts'
import { findingsOf, REPORTS } from './hooks-reports.ts'

interface Options extends TargetOptions {
  readonly check?: boolean
  readonly format?: keyof typeof REPORTS
}

export function hooks(options: Options, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const listing = await call('hooks.read', { target: targetOf(options, dir) })
    const findings = findingsOf(listing)
    if (options.check && findings.some(({ severity }) => severity === 'error')) process.exitCode = 1
    const format = options.format ?? (options.json ? 'json' : 'text')
    process.stdout.write(REPORTS[format]({ ...listing, findings }))
  })
}
