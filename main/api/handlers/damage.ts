import { join } from 'node:path'
import { Footprint } from '../../codex/footprint.ts'
import { markTold, UNTOLD_SUFFIX, untoldDamage } from '../../platform/storage/set-aside.ts'
import type { Handlers } from '../client.ts'

export const handlers: Handlers<`damage.${'read' | 'watch' | 'dismiss'}`> = {
  'damage.read': (_input, { services }) => untoldDamage(services.homes.data),

  async 'damage.watch'(_input, client) {
    const { data } = client.services.homes
    await client.watch('damage', () => {
      const footprint = new Footprint()
      // A database that is set aside is renamed, and its mark is removed once it has been told.
      for (const pattern of ['*.db', `*${UNTOLD_SUFFIX}`]) footprint.watch(join(data, pattern))
      const state = JSON.stringify(untoldDamage(data))
      return Promise.resolve({ list: footprint.watchList, state })
    })
    return null
  },

  'damage.dismiss'({ path }, { services }) {
    markTold(services.homes.data, path)
    return untoldDamage(services.homes.data)
  },
}
