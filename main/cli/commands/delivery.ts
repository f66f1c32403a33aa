import { counted } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { withApp, type CommonOptions } from '../invocation.ts'
import { print } from '../output.ts'

export function delivery(options: CommonOptions & { readonly check?: boolean }): Promise<void> {
  return withApp(options, async (call) => {
    const found = await call('seen.delivery', {})
    if (options.check && found.misses.length > 0) process.exitCode = 1
    print(options, found, ({ sessions, misses }) => {
      if (sessions === 0)
        return 'Nothing to compare: no session has started with today’s layers or variant configured.'
      if (misses.length === 0) return `Delivered in ${counted(sessions, 'session')} of ${sessions}.`
      return misses
        .map(({ summary, cause, sessionIds }) =>
          [`${summary}.`, cause, `Newest: ${sessionIds[0]}`].map(oneLine).join('\n  '),
        )
        .join('\n')
    })
  })
}
