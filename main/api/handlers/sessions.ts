import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'

export const handlers: Handlers<Extract<CallName, `sessions.${string}`>> = {
  async 'sessions.list'({ accept, ...filter }, client) {
    const index = await client.services.sessions()
    if (accept === 'current') await index.update(client.progressOf('sessions.list'), client.closed)
    return index.list(filter)
  },

  async 'sessions.titles'({ ids }, { services }) {
    return (await services.sessions()).titles(ids)
  },

  async 'sessions.watch'(_input, client) {
    const { watchSessions } = await import('../../sessions/index/watch.ts')
    await watchSessions(
      client.services.homes.codex,
      () => client.announce({ changed: 'sessions' }),
      client.supersede('sessions.watch'),
    )
    return null
  },

  /** The next list that asks for what is current reads every file again. */
  async 'sessions.rebuild'(_input, client) {
    const index = await client.services.sessions()
    index.clear()
    client.announceToAll({ changed: 'sessions' })
    return null
  },
}
