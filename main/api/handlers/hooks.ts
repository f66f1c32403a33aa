import { hookWatchPoints, readHooks } from '../../hooks/hooks.ts'
import type { Handlers } from '../client.ts'

export const handlers: Handlers<'hooks.read' | 'hooks.watch'> = {
  'hooks.read': ({ target }, client) =>
    readHooks(target, client.services, client.supersede('hooks')),

  'hooks.watch': async ({ target }, client) => {
    await client.watch('hooks', () => hookWatchPoints(target, client.services))
    return null
  },
}
