import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { cli, openApp, scratchUser } from '../support/app.ts'

const RUBBISH = 'not a database '.repeat(100)

test('a record that was set aside is told of until it is dismissed, and is kept', async () => {
  const user = scratchUser({ 'data/history.db': RUBBISH })
  const { call, announcements } = openApp(user)
  await call('damage.watch')
  expect(await call('damage.read')).toEqual([])

  const found = await cli(user, ['history', '--json'])
  expect(found.json()).toEqual({ changes: [] })
  await vi.waitFor(() => expect(announcements).toContain('damage'), 30_000)
  const [{ path, message }] = await call('damage.read')
  expect(message).toContain('history of changes')
  expect(found.stderr).toContain(path)

  expect(await call('damage.dismiss', { path })).toEqual([])
  expect((await cli(user, ['history'])).stderr).toBe('')
  expect(readFileSync(path, 'utf8')).toBe(RUBBISH)
})
