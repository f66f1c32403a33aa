import { readFileSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { withConfigLock } from '../../main/changes/lock.ts'
import { Writer } from '../../main/changes/writer.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { parseToml } from '../../main/platform/toml.ts'
import { deadPid, nodeCommand, run, setUp } from './support/setup.ts'

const LOCKS = ['opencodex-prompt.lock', 'config.toml.lock', 'config.toml.ocx-write.lock']
const opencodexLock = (pid) => JSON.stringify({ version: 1, token: 't', pid, pidSpace: {} })
const twenty = Array.from({ length: 20 }, (_, index) => `k${index}`)

test.skipIf(process.platform === 'win32')(
  "the lock is our PID, beside the link's target",
  async () => {
    const user = setUp({ 'dotfiles/codex.toml': '' })
    symlinkSync('dotfiles/codex.toml', user.configPath)
    expect(await withConfigLock(user.codexHome, async () => user.tree())).toEqual({
      'dotfiles/codex.toml': '',
      'dotfiles/codex.toml.lock': `${process.pid}\n`,
    })
    expect(user.tree()).toEqual({ 'dotfiles/codex.toml': '' })
  },
)

test.concurrent.for(LOCKS)('a live owner of %s ends in a clear refusal', async (name, context) => {
  const files = { [name]: opencodexLock(process.pid) }
  const user = setUp(files, undefined, context.onTestFinished)
  const message = expect.stringContaining(`Process ${process.pid} holds ${user.at(name)}`)
  await expect(user.set('a', 1)).rejects.toMatchObject({ code: 'locked', message })
  expect(user.tree()).toEqual(files)
})

test.concurrent("20 processes that find a dead owner's lock lose no update", async (context) => {
  const files = { 'config.toml.lock': `${await deadPid()}\n` }
  const user = setUp(files, undefined, context.onTestFinished)
  const results = await Promise.all(
    twenty.map((key) => run(nodeCommand('counting-writer.ts', key), user.env)),
  )
  expect(results).toMatchObject(twenty.map(() => ({ status: 0, stderr: '' })))
  expect(user.tree()).toEqual({ 'counter.txt': '20', 'config.toml': expect.any(String) })
  expect(Object.keys(parseToml(user.read(), '')).sort()).toEqual(twenty.toSorted())
  expect(user.writer.history.list({ limit: 99 })).toHaveLength(20)
})

test('20 writers in one process lose no update, and each undoes a different change', async () => {
  const user = setUp({ 'config.toml.lock': `${await deadPid()}\n` })
  const homes = findHomes(user.env)
  const writers = twenty.map(() => new Writer({ homes, verify: async () => {} }))
  await Promise.all(writers.map((writer, index) => writer.commit(user.setting(twenty[index], 1))))
  expect(Object.keys(parseToml(user.read(), ''))).toHaveLength(20)
  await Promise.all(writers.map((writer) => writer.undo()))
  await Promise.all(writers.map((writer) => writer.close()))
  expect(user.tree()).toEqual({})
})

test('a write goes on once opencodex lets go, from the text that it left', async () => {
  const user = setUp({ 'config.toml.lock': opencodexLock(process.pid) }, async () => {
    setImmediate(() => {
      if (user.read('config.toml.lock') !== opencodexLock(process.pid)) return
      user.put({ 'config.toml': 'theirs = 1\n' })
      rmSync(user.at('config.toml.lock'))
    })
  })
  await user.set('ours', 1)
  expect(readFileSync(user.configPath, 'utf8')).toBe('theirs = 1\nours = 1\n')
})

test.for([
  ...LOCKS.map((name) => [`${name} of a dead opencodex`, name, opencodexLock]),
  ['a lock that was never filled', 'config.toml.lock', () => ''],
  ['a lock from before the last boot', 'config.toml.lock', () => `${process.ppid}\n`],
])('%s does not block', async ([, name, content]) => {
  const user = setUp({ [name]: content(await deadPid()) })
  utimesSync(user.at(name), 1, 1)
  await user.set('a', 1)
  expect(user.read()).toBe('a = 1\n')
})

test('a process killed in the middle of a takeover does not block', async () => {
  const dead = `${await deadPid()}\n`
  const user = setUp({ 'config.toml.lock': dead, 'config.toml.lock.takeover': dead })
  await user.set('a', 1)
  expect(user.tree()).toEqual({ 'config.toml': 'a = 1\n' })
})

test('a holder renews its lock at each attempt, so that others go on waiting', async () => {
  const times = []
  const user = setUp({}, async () => {
    user.put({ 'config.toml': `${user.read() ?? ''}# again\n` })
    if (user.read('config.toml.lock') === null) return
    times.push(statSync(user.at('config.toml.lock')).mtimeMs)
    utimesSync(user.at('config.toml.lock'), 1, 1)
  })
  await expect(user.set('a', 1)).rejects.toMatchObject({ code: 'overtaken' })
  expect(times.map((time) => time > 1000)).toEqual([true, true, true, true])
})
