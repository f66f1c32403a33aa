import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { findHomes } from '../../main/platform/homes.ts'
import { MAX_LINE_BYTES } from '../../main/sessions/lines.ts'
import { SessionIndex } from '../../main/sessions/index/session-index.ts'
import { cli, openApp, scratchUser } from '../support/app.ts'
import { startCommand } from '../support/command.ts'
import { createScratch } from '../support/scratch.ts'
import { compressSession, recordSession } from '../support/sessions.ts'

const TOKENS = 1230
let real

beforeAll(async () => {
  const user = createScratch()
  const steps = [1000, 200, 30].map((input) => ({ say: `Ask ${input}`, usage: [input, 10] }))
  const { id, path } = await recordSession(user, steps)
  real = { id, project: user.project, text: fs.readFileSync(path, 'utf8') }
  user.remove()
})

/** What Codex wrote, under a new id. */
function addSession(user, { change = (text) => text, day = '2026-03-04', project, id } = {}) {
  id ??= randomUUID()
  const text = real.text
    .replaceAll(real.id, id)
    .replaceAll(real.project, project ?? user.project)
    .replace(/^\{"timestamp":"[^"]+/gm, `{"timestamp":"${new Date(`${day}T12:00`).toJSON()}`)
  const name = `home/.codex/sessions/${day.replaceAll('-', '/')}/rollout-${day}T12-00-00-${id}.jsonl`
  user.write({ [name]: change(text) })
  return { id, text, path: join(user.root, name) }
}

function setUp() {
  const user = scratchUser()
  const { call, announcements } = openApp(user)
  const list = (more) => call('sessions.list', { project: null, accept: 'current', ...more })
  return { user, call, announcements, list, totals: async () => (await list()).totals }
}

const once = { sessions: 1, inputTokens: TOKENS, damagedLines: 0 }

test('a session that records no token use does not pass for one that used none', async () => {
  const { user, list, totals } = setUp()
  const id = randomUUID()
  const asCodex020 = `{"id":"${id}","timestamp":"2025-08-10T10:00:00.000Z","instructions":null}
{"record_type":"state"}
{"type":"message","id":null,"role":"user","content":[{"type":"input_text","text":"hi"}]}
`
  addSession(user, { id, change: () => asCodex020 })
  expect((await list()).sessions).toMatchObject([{ id, turns: 1, damagedLines: 0 }])
  expect((await cli(user, ['sessions', 'show', id])).stdout).not.toContain('no turns')
  expect((await cli(user, ['sessions'])).stdout).toContain('1 session, with no token use recorded.')
  addSession(user)
  expect(await totals()).toMatchObject({ sessions: 2, unrecordedSessions: 1, inputTokens: TOKENS })
  expect((await cli(user, ['sessions'])).stdout).toMatch(/at least 1,230 .* for 1 of them/)
})

test('a file that is being written is read as it grows', async () => {
  const { user, totals } = setUp()
  const { path, text } = addSession(user, { change: () => '' })
  expect(await totals()).toMatchObject({ sessions: 0 })
  const cut = text.indexOf('"usage":{"input_tokens":200')
  fs.appendFileSync(path, text.slice(0, cut))
  expect(await totals()).toMatchObject({ ...once, inputTokens: 1000 })
  fs.appendFileSync(path, text.slice(cut))
  expect(await totals()).toMatchObject(once)
})

test('what was read is not read again, until a rebuild', async () => {
  const { user, call, totals } = setUp()
  const { path, text } = addSession(user)
  await totals()
  fs.writeFileSync(path, `${text.replaceAll('"input_tokens":1000,', '"input_tokens":2000,')}\n`)
  expect(await totals()).toMatchObject(once)
  await call('sessions.rebuild')
  expect(await totals()).toMatchObject({ inputTokens: TOKENS + 1000 })
})

test('a session counts once when it is copied, moved or compressed, and not once deleted', async () => {
  const { user, call, list } = setUp()
  const { id, path } = addSession(user)
  await list()
  const archived = join(user.codexHome, 'archived_sessions', `rollout-2026-${id}.jsonl`)
  fs.cpSync(path, archived)
  expect((await list()).totals).toMatchObject(once)
  fs.rmSync(path)
  const compressed = compressSession(archived)
  expect(await list()).toMatchObject({
    totals: once,
    sessions: [{ path: compressed, isArchived: true }],
  })
  expect(await call('sessions.titles', { ids: [id] })).toEqual({ [id]: 'Ask 1000' })
  fs.cpSync(compressed, path.replace(id, 'renamed') + '.zst')
  expect(await list()).toMatchObject({
    totals: once,
    problems: [{ message: expect.stringContaining('same session') }],
  })
  for (const folder of ['sessions', 'archived_sessions'])
    fs.rmSync(join(user.codexHome, folder), { recursive: true })
  expect(await list()).toMatchObject({ sessions: [], problems: [], projects: [], days: [] })
})

test('a file that shrank or was rewritten is read from its start', async () => {
  const { user, totals } = setUp()
  const { path, text } = addSession(user)
  await totals()
  fs.truncateSync(path, Buffer.from(text).indexOf('Ask 200'))
  expect(await totals()).toMatchObject({ inputTokens: 1000 })
  fs.writeFileSync(path, text.replaceAll('"input_tokens":1000,', '"input_tokens":50000,'))
  expect(await totals()).toMatchObject({ ...once, inputTokens: 50_230 })
})

test('damaged lines are counted and skipped; other line endings are no damage', async () => {
  const { user, list } = setUp()
  const reply = real.text.split('\n').find((line) => line.includes('"role":"assistant"'))
  const before = (line) => (text) => text.replace('\n', () => `\n${line}\n`)
  const cases = {
    'CRLF, a BOM and empty lines': [0, (text) => `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`],
    'spaced JSON': [0, (text) => text.replaceAll('{"timestamp":', '{ "timestamp": ')],
    'an unknown record': [0, before('{"type":"new","payload":null}')],
    'not JSON': [1, before('garbage')],
    'not a record': [1, before('null')],
    'cut short': [1, before(reply.slice(0, 250))],
    'joined to the next': [1, before(reply.slice(0, 250) + reply)],
    zeros: [1, before(reply.replace('Done', '\0\0\0\0'))],
    'a lost first line': [1, (text) => text.slice(40)],
    'past the limit': [1, before(reply.replace('Done', 'x'.repeat(MAX_LINE_BYTES)))],
  }
  const names = new Map(
    Object.entries(cases).map(([name, [, change]]) => [addSession(user, { change }).id, name]),
  )
  const { sessions } = await list()
  const found = sessions.map((each) => [names.get(each.id), [each.damagedLines, each.inputTokens]])
  const expected = Object.entries(cases).map(([name, [damaged]]) => [name, [damaged, TOKENS]])
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected))
})

test.each([
  [/is empty/, () => ''],
  [/a CR alone/, (text) => text.replaceAll('\n', '\r')],
])('a session with no record is named with its cause: %s', async (cause, change) => {
  const { user } = setUp()
  const { id, path } = addSession(user, { change })
  const { code, stderr } = await cli(user, ['sessions', 'show', id])
  expect([code, stderr]).toEqual([2, expect.stringContaining(path)])
  expect(stderr).toMatch(cause)
})

test('a file that cannot be read is reported, and the rest are listed', async () => {
  const { user, list } = setUp()
  addSession(user)
  const [loop, garbled, cut] = [1, 2, 3].map(() => addSession(user))
  for (const { path } of [loop, garbled, cut]) fs.rmSync(path)
  fs.symlinkSync(loop.path, loop.path)
  fs.writeFileSync(`${garbled.path}.zst`, 'not compressed')
  fs.writeFileSync(`${cut.path}.zst`, zstdCompressSync(cut.text).subarray(0, 2000))
  const { totals, problems } = await list()
  expect(totals).toMatchObject({ sessions: 2, inputTokens: TOKENS, damagedLines: 1 })
  expect(Object.fromEntries(problems.map(({ path, message }) => [path, message]))).toEqual({
    [loop.path]: expect.stringContaining('ELOOP'),
    [`${garbled.path}.zst`]: expect.stringContaining('damaged'),
  })
})

test('the list is by project and day, a page at a time', async () => {
  const { user, list } = setUp()
  const [old, below, beside] = [
    { day: '2026-03-01' },
    { day: '2026-03-02', project: join(user.project, 'src') },
    { day: '2026-03-05', project: `${user.project}-two` },
  ].map((options) => addSession(user, options).id)
  const ids = async (filter) => (await list(filter)).sessions.map(({ id }) => id)
  const midnight = new Date('2026-03-02T00:00').getTime()
  expect(await ids({ accept: 'last' })).toEqual([])
  expect(await ids()).toEqual([beside, below, old])
  expect(await ids({ project: user.project })).toEqual([below, old])
  expect(await ids({ since: midnight })).toEqual([beside, below])
  expect(await ids({ until: midnight })).toEqual([old])
  expect(await list({ offset: 1, limit: 1 })).toMatchObject({
    sessions: [{ id: below }],
    totals: { sessions: 3, inputTokens: 3 * TOKENS, cachedTokens: 90 },
    days: ['01', '02', '05'].map((day) => ({ day: `2026-03-${day}`, inputTokens: TOKENS })),
    projects: [{ path: `${user.project}-two`, sessions: 1 }, {}, {}],
  })
})

test('callers share an update, and two homes share a data folder', async () => {
  const [user, other] = [scratchUser(), scratchUser()]
  const [index, otherIndex] = [user, other].map(
    ({ env }) => new SessionIndex({ ...findHomes(env), data: user.dataHome }),
  )
  onTestFinished(() => Promise.all([index.close(), otherIndex.close()]))
  const ids = ['a', 'b'].map((last) => addSession(user, { id: real.id.slice(0, -1) + last }).id)
  const heard = [[], []]
  const { signal } = new AbortController()
  await Promise.all(heard.map((all) => index.update((...step) => all.push(step), signal)))
  await otherIndex.update(() => undefined, signal)

  const bytes = index.find(ids[0]).fileBytes * 2
  expect(heard[0].filter(([done]) => done === 0)).toEqual([[0, bytes]])
  expect(heard[0].at(-1)).toEqual([bytes, bytes])
  expect(heard[1]).toEqual(heard[0])
  expect(otherIndex.list().totals.sessions).toBe(0)
  expect(index.list().totals.sessions).toBe(2)
  expect(() => index.find(real.id.slice(0, 8))).toThrow('More than one')
  expect(() => index.find('%')).toThrow('No session')
})

test('the watch tells of a first session, and of one that grows', async () => {
  const { user, call, announcements } = setUp()
  await call('sessions.watch')
  const heard = async () => {
    await vi.waitFor(() => expect(announcements).toContain('sessions'), { timeout: 10_000 })
    announcements.length = 0
  }
  const { path } = addSession(user)
  await heard()
  fs.appendFileSync(path, '\n')
  await heard()
})

test('a kill and two commands at once leave the totals right', async () => {
  const user = scratchUser()
  for (let count = 0; count < 100; count++) addSession(user)
  const killed = startCommand(['sessions'], { env: user.env })
  const isWriting = () => fs.readdirSync(user.dataHome).some((name) => name.endsWith('.sqlite-wal'))
  await vi.waitFor(() => expect(isWriting()).toBe(true), { timeout: 20_000, interval: 10 })
  await killed.stop('SIGKILL')
  const runs = await Promise.all([1, 2].map(() => cli(user, ['sessions', '--json'])))
  for (const { json } of runs) {
    expect(json().sessions).toHaveLength(100)
    expect(json().totals.inputTokens).toBe(100 * TOKENS)
  }
})

test('the command prints a table, and refuses a day that does not exist', async () => {
  const user = scratchUser()
  const { id } = addSession(user, { project: join(user.project, '\\u001b[2J') })
  const old = addSession(user, { day: '2026-01-01' })
  const { stdout } = await cli(user, ['sessions', '.', '--since', '2026-03-04'])
  expect(stdout).toMatch(new RegExp(`${id} +2026-03-04 12:00 +3 +1,230 +2% +3 `))
  expect(stdout).not.toContain(old.id)
  expect(stdout).not.toContain('\u001b')
  expect((await cli(user, ['sessions', id])).stdout).toContain(`sessions show ${id}`)
  expect(await cli(user, ['sessions', '--since', '2026-02-30'])).toMatchObject({ code: 2 })
})
