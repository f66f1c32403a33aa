import { createHook } from 'node:async_hooks'
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Failure } from '../../main/platform/failure.ts'
import { revisionOf } from '../../main/platform/files.ts'
import { setUp, treeOf } from './support/setup.ts'

const modeOf = (path) => fs.statSync(path).mode & 0o777

test('a commit changes one key, is recorded and leaves nothing else behind', async () => {
  const user = setUp({ 'config.toml': '\uFEFFa = 1 # one\r\nb = 2' })
  const entry = await user.set('a', 3)
  expect(user.tree()).toEqual({ 'config.toml': '\uFEFFa = 3 # one\r\nb = 2' })
  expect(entry).toMatchObject({ summary: 'Set a', files: [user.configPath], undoneBy: null })
  expect(user.writer.history.list({ limit: 5 })).toEqual([entry])
})

test('a preview, and a commit that changes nothing, write nothing at all', async () => {
  const user = setUp()
  fs.rmdirSync(user.codexHome)
  const plan = await user.writer.preview(user.setting('a', 1))
  expect(plan.files).toMatchObject([{ before: null, after: 'a = 1\n' }])
  expect(plan.diff).toBe(`--- /dev/null\n+++ ${user.configPath}\n@@ -0,0 +1,1 @@\n+a = 1\n`)
  expect(await user.set('a', undefined)).toBeNull()
  expect([user.codexHome, user.dataHome].filter(fs.existsSync)).toEqual([])
})

test('a config that we created goes away with its last key; an empty one of the user stays', async () => {
  const user = setUp()
  fs.rmdirSync(user.codexHome)
  await user.set('skills.include_instructions', false)
  await user.set('skills.include_instructions', undefined)
  expect(user.tree()).toEqual({})

  user.put({ 'config.toml': '' })
  await user.set('a', 1)
  await user.set('a', undefined)
  expect(user.tree()).toEqual({ 'config.toml': '' })
})

test('files are written before the config that names them, and deleted after it', async () => {
  const user = setUp({ 'old.md': 'old' })
  const entry = await user.writer.commit(
    user.writing({ 'old.md': null, 'config.toml': 'a = 1', 'new.md': 'new' }),
  )
  expect(entry.files).toEqual(['new.md', 'config.toml', 'old.md'].map(user.at))
  expect((await user.writer.undo()).files).toEqual(['old.md', 'config.toml', 'new.md'].map(user.at))
})

test('an outside edit during verification is kept, and the result is verified again', async () => {
  const verified = []
  const user = setUp({ 'config.toml': 'a = 1\n' }, async ([file]) => {
    if (verified.push(file.after) === 1) user.put({ 'config.toml': 'a = 1\nb = 2\n' })
  })
  await user.set('a', 3)
  expect(verified).toEqual(['a = 3\n', 'a = 3\nb = 2\n'])
  expect(user.read()).toBe(verified[1])
})

test('edits are planned again when a file that they only read has changed', async () => {
  const user = setUp({ 'source.md': 'first' }, async () => user.put({ 'source.md': 'second' }))
  await user.writer.commit({
    summary: 'Copy',
    edits: async (read) => user.writing({ 'copy.md': await read(user.at('source.md')) }).edits,
  })
  expect(user.read('copy.md')).toBe('second')
})

test('a file that never stops changing is refused', async () => {
  let count = 0
  const user = setUp({}, async () => user.put({ 'config.toml': `b = ${++count}\n` }))
  await expect(user.set('a', 1)).rejects.toMatchObject({ code: 'overtaken' })
  expect(user.tree()).toEqual({ 'config.toml': `b = ${count}\n` })
})

test('a save that ignores the lock is kept, between whichever two of our steps it falls', async () => {
  for (let step = 1, isSaved = true; isSaved; step++) {
    const user = setUp({ 'config.toml': 'a = 1\n' })
    let stepsLeft = step
    isSaved = false
    const hook = createHook({
      init(_id, type) {
        const isStaged = () => Object.keys(user.tree()).some((name) => name.endsWith('.reserve'))
        if (!type.startsWith('FSREQ') || !isStaged() || --stepsLeft !== 0) return
        user.put({ 'config.toml': `${user.read()}theirs = 1\n` })
        isSaved = true
      },
    }).enable()
    await user.set('a', 2).finally(() => hook.disable())
    expect(user.read(), `step ${step}`).toBe(isSaved ? 'a = 2\ntheirs = 1\n' : 'a = 2\n')
    expect(isSaved || step > 3).toBe(true)
  }
})

describe.skipIf(process.platform === 'win32')('links, modes and owners', () => {
  test('a link and the mode of its target are kept', async () => {
    const user = setUp({ 'dotfiles/codex.toml': 'a = 1\n' })
    fs.chmodSync(user.at('dotfiles/codex.toml'), 0o664)
    fs.symlinkSync('dotfiles/codex.toml', user.configPath)
    await user.set('a', 2)
    expect(user.tree()).toEqual({ 'dotfiles/codex.toml': 'a = 2\n' })
    expect(modeOf(user.configPath)).toBe(0o664)
  })

  test('a dangling link is written through, and dangles again after undo', async () => {
    const user = setUp()
    fs.symlinkSync('dotfiles/codex.toml', user.configPath)
    await user.set('a', 1)
    expect(user.tree()).toEqual({ 'dotfiles/codex.toml': 'a = 1\n' })
    await user.writer.undo()
    expect(user.tree()).toEqual({})
    expect(fs.readlinkSync(user.configPath)).toBe('dotfiles/codex.toml')
  })

  test('new files are private in the Codex home and ordinary in a project', async () => {
    const user = setUp()
    const shared = join(user.project, '.codex/config.toml')
    await user.writer.commit(user.writing({ 'base/a.md': 'a' }))
    await user.writer.commit({ summary: 'Add', edits: [{ kind: 'file', path: shared, text: '' }] })
    expect([user.at('base'), user.at('base/a.md')].map(modeOf)).toEqual([0o700, 0o600])
    expect(modeOf(shared)).toBe(modeOf(join(user.project, '.git/HEAD')))
    await user.writer.undo()
    expect(fs.readdirSync(user.project)).toEqual(['.git'])
  })

  test('a deleted file comes back with its mode', async () => {
    const user = setUp({ 'run.sh': 'true' })
    fs.chmodSync(user.at('run.sh'), 0o750)
    await user.writer.commit(user.writing({ 'run.sh': null }))
    await user.writer.undo()
    expect(modeOf(user.at('run.sh'))).toBe(0o750)
  })

  test.runIf(process.getuid?.() === 0)('root keeps the owner', async () => {
    const user = setUp({ 'config.toml': 'a = 1\n' })
    fs.chownSync(user.configPath, 1234, 5678)
    await user.set('a', 2)
    expect(fs.statSync(user.configPath)).toMatchObject({ uid: 1234, gid: 5678 })
  })

  test('a pipe is refused without waiting for a writer', async () => {
    const user = setUp()
    execFileSync('mkfifo', [user.configPath])
    await expect(user.set('a', 1)).rejects.toMatchObject({ code: 'not-a-file' })
  })

  test('one change cannot write a file under two names', async () => {
    const user = setUp({ 'a.md': 'a' })
    fs.symlinkSync('a.md', user.at('b.md'))
    const commit = user.writer.commit(user.writing({ 'a.md': '1', 'b.md': '2' }))
    await expect(commit).rejects.toMatchObject({ code: 'same-file' })
  })
})

const refusals = {
  'invalid-toml': (user) => user.put({ 'config.toml': 'a = ' }),
  'not-utf8': (user) => user.put({ 'config.toml': Buffer.from('\uFEFFa = 1', 'utf16le') }),
  'too-large': (user) => user.put({ 'config.toml': Buffer.alloc(17 * 1024 * 1024, '#') }),
  'read-only': (user) => fs.chmodSync(user.configPath, 0o444),
  'hard-linked': (user) => fs.linkSync(user.configPath, user.at('copy.toml')),
  'not-a-file': (user) => {
    fs.rmSync(user.configPath)
    fs.mkdirSync(user.configPath)
  },
  'invalid-text': (user) => user.writing({ 'a.md': '\uD83D' }),
  stale: (user) => ({ expected: { [user.configPath]: revisionOf('a = 0\n') } }),
  'codex-refuses': () => {},
}

test.each(Object.keys(refusals))('%s is refused, touching nothing', async (code) => {
  const user = setUp({ 'config.toml': 'a = 1\n' }, async () => {
    throw new Failure('codex-refuses', 'Codex would not load this.')
  })
  const change = { ...user.setting('a', 2), ...refusals[code](user) }
  const state = () => [treeOf(user.root), fs.statSync(user.codexHome).mtimeMs]
  const before = state()
  await expect(user.writer.preview(change)).rejects.toMatchObject({ code })
  await expect(user.writer.commit(change)).rejects.toMatchObject({ code })
  expect(state()).toEqual(before)
})
