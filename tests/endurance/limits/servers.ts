/** Messages to `serve`, and requests through the proxy. Both must go on working afterwards. */
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { WebSocket, WebSocketServer } from 'ws'
import { catalog, CATALOG_LABEL, message, requestBody, turn } from '../../proxy/requests.ts'
import { startCommand } from '../../support/command.ts'
import { GLOBAL, NO_CODEX, numbered, serve, skillFiles, skillPath } from '../support.ts'
import { assertUsedAtMost, CAPPED, MIB, WORK } from './harness.ts'

const TOO_BIG = 1009

const withApp = (work) => async (user) => {
  const app = await serve(user, { codex: NO_CODEX, nodeArgs: CAPPED })
  try {
    await work(app, user)
  } finally {
    await app.stop()
  }
  assertUsedAtMost(user, WORK)
}

async function assertRefused(app, name, input, cause) {
  const { error } = await app.send(name, input)
  assert.match(error?.message ?? 'It was accepted', cause)
  assert.ok(error.message.length < 2000, `The refusal has ${error.message.length} characters`)
}

/** The upstream says how many bytes it got. */
const withProxy = (work) => async (user) => {
  const upstream = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    let bytes = 0
    request.on('data', ({ length }) => (bytes += length)).on('end', () => response.end(`${bytes}`))
  })
  new WebSocketServer({ server: upstream, maxPayload: 0 }).on('connection', (socket) =>
    socket.on('message', ({ length }) => socket.send(`${length}`)),
  )
  await once(upstream.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${upstream.address().port}`
  const proxy = startCommand(['proxy', '--port', '0', '--upstream', origin, '--codex', NO_CODEX], {
    env: user.env,
    nodeArgs: CAPPED,
  })
  try {
    const url = `${await proxy.firstLine()}/responses`
    const post = async (body, headers) => {
      const signal = AbortSignal.timeout(60_000)
      const answer = await fetch(url, { method: 'POST', body, headers, duplex: 'half', signal })
      return `${answer.status} ${await answer.text()}`
    }
    await work(post, url)
    assert.equal(await post('{}'), '200 2')
  } finally {
    await proxy.stop()
    upstream.close().closeAllConnections()
  }
  assertUsedAtMost(user, WORK)
}

const requestOf = (bytes) => Buffer.from(turn('skills').padEnd(bytes))
const TOO_LARGE = /^413 .*128 MiB/
const ZSTD = { 'content-encoding': 'zstd' }

export const serverCases = {
  'the fields of a call': withApp(async (app) => {
    const check = (length) => ({ target: GLOBAL, kind: 'layer', body: 'a '.repeat(length / 2) })
    await app.call('text.check', check(2_000_000))
    await assertRefused(app, 'text.check', check(2_000_002), /2,?000,?000/)
    await assertRefused(app, 'folder.suggest', { typed: 'a'.repeat(4097) }, /4,?096/)
    await assertRefused(app, 'history.list', { limit: 10_001 }, /10,?000/)
    await assertRefused(app, 'session.read', { id: 'a'.repeat(201) }, /200/)
    const skill = { target: GLOBAL, name: 'a', description: 'a'.repeat(20_001), place: 'user' }
    await assertRefused(app, 'skills.create', skill, /20,?000/)
    const paths = numbered('/skill', 10_001)
    await assertRefused(app, 'skills.enable', { target: GLOBAL, paths, enabled: false }, /10,?000/)
  }),

  'a call with many faults': withApp(async (app) => {
    await assertRefused(app, 'layers.fromMarkdown', { files: Array(40_000).fill({}) }, /files/)
    await app.call('layers.read')
  }),

  "a skill's files": withApp(async (app, user) => {
    const names = numbered('home/.codex/skills/a/file', 2000)
    user.write({ ...skillFiles(['a']), ...Object.fromEntries(names.map((name) => [name, ''])) })
    user.write({ [names[0]]: 'x'.repeat(MIB + 1) })
    const input = { target: GLOBAL, path: join(user.root, skillPath('a')), file: 'file-0' }
    const { files, hasMoreFiles, file } = await app.call('skills.detail', input)
    assert.deepEqual([files.length, hasMoreFiles, file.text], [500, true, null])
    assert.match(file.problem, /1048576/)
  }),

  'the number of setups': withApp(async (app) => {
    for (const name of numbered('setup', 50)) await app.call('setup.save', { name })
    await assertRefused(app, 'setup.save', { name: 'More' }, /50/)
    assert.equal((await app.call('setups.read')).setups.length, 50)
  }),

  'a message to serve': withApp(async (app) => {
    const url = new URL('socket', await app.firstLine()).href.replace(/^http/, 'ws')
    const answerTo = async (message, event) => {
      const socket = new WebSocket(url)
      await once(socket, 'open')
      socket.send(message)
      return String(await once(socket, event, { signal: AbortSignal.timeout(60_000) }))
    }
    const callWith = (input) => `{"id":1,"name":"layers.read","input":${input}}`
    assert.match(await answerTo(callWith('{}').padEnd(8 * MIB), 'message'), /"ok":true/)
    assert.equal(await answerTo(callWith('{}').padEnd(8 * MIB + 1), 'close'), `${TOO_BIG},`)
    assert.match(await answerTo(callWith(`[${'{},'.repeat(2e6)}0]`), 'close'), /100,000 values/)
    const deep = `${'['.repeat(200)}${']'.repeat(200)}`
    assert.match(await answerTo(callWith(deep), 'close'), /200 levels/)
    await app.call('layers.read')
  }),

  'a request to the proxy': withProxy(async (post) => {
    assert.equal(await post(requestOf(128 * MIB)), `200 ${128 * MIB}`)
    assert.match(await post(requestOf(128 * MIB + 1)), TOO_LARGE)
    assert.match(await post(ReadableStream.from([requestOf(128 * MIB + 1)])), TOO_LARGE)
  }),

  'catalogs to pin': withProxy(async (post) => {
    const goesAsItCame = async (body) => {
      const answer = await post(body)
      assert.match(answer, /^200 /)
      return answer === `200 ${body.length}`
    }
    const isPinned = async (thread, first) => {
      assert.ok(await goesAsItCame(turn(first, { thread })))
      return !(await goesAsItCame(turn('second', { thread })))
    }
    const full = 'a'.repeat(512 * 1024 - catalog('').length)
    assert.deepEqual(
      [await isPinned('at', full), await isPinned('past', `${full}a`)],
      [true, false],
    )
    const crowded = message('developer', ...Array(100_000).fill([CATALOG_LABEL, catalog('a')]))
    assert.ok(await goesAsItCame(JSON.stringify(requestBody([crowded], { thread: 'at' }))))
    for (const thread of numbered('later', 65)) await post(turn(full, { thread }))
    assert.ok(await goesAsItCame(turn('third', { thread: 'at' })), 'The oldest pin is still held')
  }),

  'a zstd request to the proxy': withProxy(async (post) => {
    const packed = zstdCompressSync(requestOf(128 * MIB))
    assert.equal(await post(packed, ZSTD), `200 ${packed.length}`)
    assert.match(await post(zstdCompressSync(Buffer.alloc(1024 * MIB)), ZSTD), TOO_LARGE)
  }),

  'a WebSocket message to the proxy': withProxy(async (_post, url) => {
    const socket = new WebSocket(url.replace(/^http/, 'ws')).on('error', () => {})
    await once(socket, 'open')
    socket.send(requestOf(128 * MIB), { binary: false })
    assert.equal(Number((await once(socket, 'message'))[0]), 128 * MIB)
    socket.send(requestOf(128 * MIB + 1), { binary: false })
    assert.equal((await once(socket, 'close'))[0], TOO_BIG)
  }),
}
