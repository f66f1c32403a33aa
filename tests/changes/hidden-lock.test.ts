import { expect, test, vi } from 'vitest'
import { withConfigLock } from '../../main/changes/lock.ts'
import { setUp } from './support/setup.ts'

const hidden = vi.hoisted(() => ({ refusalsLeft: 0 }))

// As on a network folder that still remembers that there was no such file.
vi.mock('node:fs', async (original) => {
  const fs = await original()
  const linkSync = (from, to) => {
    if (hidden.refusalsLeft-- > 0) throw Object.assign(new Error('exists'), { code: 'EEXIST' })
    fs.linkSync(from, to)
  }
  return { ...fs, linkSync }
})

test('waiting for a lock that cannot be seen leaves the event loop free', async () => {
  const user = setUp({ 'config.toml': '' })
  hidden.refusalsLeft = 3
  const leftAtNextTurn = new Promise((resolve) => setImmediate(() => resolve(hidden.refusalsLeft)))
  await withConfigLock(user.codexHome, () => Promise.resolve())
  expect(await leftAtNextTurn).toBeGreaterThan(0)
})
