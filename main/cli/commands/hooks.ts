import type { HookContexts } from '../../api/types.ts'
import { counted } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { targetOf, withApp, type TargetOptions } from '../invocation.ts'
import { print } from '../output.ts'
import { localTime, paint, printable } from '../terminal.ts'
import { findingsOf, REPORTS } from '../reports/hooks.ts'

interface Options extends TargetOptions {
  readonly check?: boolean
  readonly context?: boolean
  readonly format?: keyof typeof REPORTS
}

export function hooks(options: Options, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const target = targetOf(options, dir)
    if (options.context)
      return print(options, await call('seen.hooks', { target }), describeContexts)
    const listing = await call('hooks.read', { target })
    const findings = findingsOf(listing)
    if (options.check && findings.some(({ severity }) => severity === 'error')) process.exitCode = 1
    const format = options.format ?? (options.json ? 'json' : 'text')
    process.stdout.write(REPORTS[format]({ ...listing, findings }))
  })
}

function describeContexts({ contexts, sessions }: HookContexts): string {
  const sections = contexts.map(({ events, tokens, times, cutFromTokens, at, sessionId, text }) => {
    const facts = [
      events.join(' or ') || 'Unknown event',
      counted(tokens, 'token') + (cutFromTokens === null ? '' : ', cut by Codex'),
      counted(times, 'time'),
      `last ${localTime(at)} in ${sessionId}`,
    ]
    return `${paint('bold', oneLine(facts.join('; ')))}\n${printable(text)}`
  })
  const note = `${counted(contexts.length, 'text')} in ${counted(sessions, 'recent session')}. A session names neither hook nor event; the event follows from the text's place.`
  return [...sections, note].join('\n\n')
}
