import { statSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sha256 } from '../../main/platform/hash.ts'
import { nodeCommand, run, setUp } from './support/setup.ts'

const OLD = { 'config.toml': 'base = "old.md"\n', 'old.md': 'old' }
const NEW = { 'config.toml': 'base = "base/new.md"\n', 'base/new.md': 'new' }
const JOURNAL = 'codex-layers.journal'

/** False when the process finished before its `call`th write. */
async function killAt(call, user, change = user.writing({ 'old.md': null, ...NEW })) {
  const result = await run(nodeCommand('killed-writer.ts', call, JSON.stringify(change)), user.env)
  expect(result.stderr).toBe('')
  return result.status !== 0
}

describe.skipIf(process.platform === 'win32')('after SIGKILL', () => {
  test('at any step, the next write finds the old state or the recorded new one', async () => {
    const actions = new Set()
    const killAndGoOn = async (call) => {
      const user = setUp(OLD)
      const killed = await killAt(call, user)
      expect(user.read(/"(.*)"/.exec(user.read())[1]), 'the file that config names').not.toBeNull()
      const complete = user.read('old.md') === null
      const pending = await user.writer.pendingJournal()
      if (pending) expect(pending.action).toBe(complete ? 'keep' : 'roll-back')
      actions.add(`${pending?.action} ${pending?.files.length}`)

      await user.writer.commit(user.writing({ 'next.md': 'next' }))
      expect(user.tree(), `call ${call}`).toEqual({ ...(complete ? NEW : OLD), 'next.md': 'next' })
      expect(user.writer.history.list({ limit: 9 })).toHaveLength(complete ? 2 : 1)
      return killed
    }
    for (let call = 1, killed = true; killed; call += 2) {
      ;[, killed] = await Promise.all([killAndGoOn(call), killAndGoOn(call + 1)])
    }
    expect([...actions]).toEqual(
      expect.arrayContaining(['roll-back 0', 'roll-back 1', 'roll-back 2', 'keep 0']),
    )
  })

  /** A real journal, and files in the state after the config was replaced. */
  async function halfWritten() {
    const user = setUp(OLD)
    const whileStaging = 20
    await killAt(whileStaging, user)
    expect(statSync(user.at(JOURNAL)).mode & 0o777).toBe(0o600)
    user.put({ ...OLD, ...NEW })
    return user
  }

  test('at any step of recovery, recovery can run again', async () => {
    const user = await halfWritten()
    const crashed = user.tree()
    for (let call = 1, killed = true; killed; call++) {
      user.put(crashed)
      killed = await killAt(call, user, null)
      await user.writer.recover()
      const files = Object.entries(user.tree()).filter(([name]) => !name.includes('.lock'))
      expect(Object.fromEntries(files), `call ${call}`).toEqual(OLD)
    }
  })

  test.for([
    ['a file matches no recorded state', () => ({ 'config.toml': 'mine = 1\n' })],
    ['the journal is cut short', (user) => ({ [JOURNAL]: user.read(JOURNAL).slice(0, -9) })],
  ])('when %s, recovery refuses and keeps the evidence', async ([, damage]) => {
    const user = await halfWritten()
    user.put(damage(user))
    const evidence = user.tree()
    delete evidence['config.toml.lock']
    expect(await user.writer.pendingJournal()).toMatchObject({ action: 'refuse' })
    await expect(user.set('a', 1)).rejects.toMatchObject({ code: 'recovery-refused' })
    await expect(user.writer.recover()).rejects.toThrow(user.at(JOURNAL))
    expect(user.tree()).toEqual(evidence)
  })
})

describe("opencodex's journal", () => {
  const [THEIRS, STORE] = ['opencodex-prompt.journal', 'opencodex-prompt.json']

  function interrupted(files, overrides = {}) {
    const user = setUp(files)
    const images = { preConfig: 'a = 1\n', postConfig: 'a = 2\n', preStore: null, postStore: '{}' }
    const record = { configPath: user.configPath, storePath: user.at(STORE) }
    for (const [name, text] of Object.entries(images)) {
      record[name] = text === null ? '\0absent' : sha256(text)
      record[`${name}Bytes`] = text
    }
    const body = JSON.stringify({ ...record, ...overrides })
    user.put({ [THEIRS]: `ocx-journal-v1 ${sha256(body)}\n${body}\n` })
    return user
  }

  test('blocks ordinary writes until its half write is rolled back on request', async () => {
    const user = interrupted({ 'config.toml': 'a = 2\n' })
    const before = user.tree()
    expect(await user.writer.pendingJournal()).toMatchObject({
      owner: 'opencodex',
      action: 'roll-back',
      files: [{ path: user.configPath, diff: expect.stringContaining('-a = 2\n+a = 1\n') }],
    })
    const code = 'journal-pending'
    await expect(user.set('b', 1)).rejects.toMatchObject({ code })
    await expect(user.writer.preview(user.setting('b', 1))).rejects.toMatchObject({ code })
    expect(user.tree()).toEqual(before)
    await user.writer.recover()
    expect(user.tree()).toEqual({ 'config.toml': 'a = 1\n' })
  })

  test('keeps a complete write', async () => {
    const files = { 'config.toml': 'a = 2\n', [STORE]: '{}' }
    const user = interrupted(files)
    expect(await user.writer.recover()).toMatchObject([{ action: 'keep' }])
    expect(user.tree()).toEqual(files)
  })

  test('is not pending while opencodex is still writing', async () => {
    const user = interrupted({ 'opencodex-prompt.lock': JSON.stringify({ pid: process.pid }) })
    expect(await user.writer.pendingJournal()).toBeNull()
  })

  test.for([
    ['matches neither', 'a = 3\n', {}],
    ['another Codex home', 'a = 2\n', { configPath: '/elsewhere/config.toml' }],
    ['does not match its hash', 'a = 2\n', { preConfigBytes: 'a = 0\n' }],
  ])('is refused: %s', async ([reason, config, overrides]) => {
    const user = interrupted({ 'config.toml': config }, overrides)
    const before = user.tree()
    expect((await user.writer.pendingJournal()).reason).toContain(reason)
    await expect(user.writer.recover()).rejects.toMatchObject({ code: 'recovery-refused' })
    expect(user.tree()).toEqual(before)
  })
})
