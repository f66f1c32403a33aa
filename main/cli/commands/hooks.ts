import type { Hooks } from '../../api/types.ts'
import { print, targetOf, withApp, type TargetOptions } from '../session.ts'
import { figure, oneLine, table } from '../terminal.ts'

const SHOWN_COMMAND_LENGTH = 60

export function hooks(options: TargetOptions & { check?: boolean }, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const listing = await call('hooks.read', { target: targetOf(options, dir) })
    print(options, listing, describe)
    const isDistrusted = [...listing.hooks, ...listing.hiddenHooks].some(
      ({ trust }) => trust !== 'trusted' && trust !== 'managed',
    )
    if (options.check && (isDistrusted || listing.problems.length > 0)) process.exitCode = 1
  })
}

function describe({ hooks, hiddenHooks, problems }: Hooks): string {
  const all = [...hooks, ...hiddenHooks]
  const columns = ['Event', 'Matcher', 'State', 'Source', 'Timeout', 'Context', 'Runs'].map(
    (title) => ({ title }),
  )
  const rows = all.map(
    ({ event, matcher, skipped, trust, source, timeoutSeconds, contextLimitTokens, action }) => [
      event,
      matcher ?? '',
      skipped?.label.toLowerCase() ?? trust,
      source,
      `${timeoutSeconds} s`,
      contextLimitTokens === null ? 'no limit' : `${figure(contextLimitTokens)} tokens`,
      action.length > SHOWN_COMMAND_LENGTH
        ? `${action.slice(0, SHOWN_COMMAND_LENGTH - 1).toWellFormed()}…`
        : action,
    ],
  )
  const advice = new Set(
    all.flatMap(({ skipped }) =>
      skipped ? `${skipped.label}: ${skipped.cause} ${skipped.remedy}` : [],
    ),
  )
  const faults = problems.map(({ path, message }) =>
    oneLine(path ? `${path}: ${message}` : message),
  )
  return [all.length > 0 ? table(columns, rows) : 'No hooks.', ...advice, ...faults].join('\n\n')
}
