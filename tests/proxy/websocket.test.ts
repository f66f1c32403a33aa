import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { freePort } from '../../main/platform/free-port.ts'
import { MAX_BODY_BYTES } from '../../main/proxy/forwarding/body.ts'
import { turn } from './requests.ts'
import { dial, fillUntilStalled, listen, proxyTo, refusalOf, send } from './wire.ts'

const proxyFor = async (server) => proxyTo(`http://127.0.0.1:${await listen(server)}/base`)

async function joined(options = {}) {
  const server = createServer()
  const sockets = new WebSocketServer({ server, perMessageDeflate: true })
  sockets.on('headers', (lines) => lines.push('X-Codex-Turn-State: s', 'X-Name: é'))
  const proxy = await proxyFor(server)
  const client = dial(proxy.port, { perMessageDeflate: false, ...options })
  const [[upstream, handshake], [answer]] = await Promise.all([
    once(sockets, 'connection'),
    once(client, 'upgrade'),
    once(client, 'open'),
  ])
  return { proxy, client, upstream, handshake, answer }
}

async function carried(from, to, data) {
  from.send(data)
  const [frame, isBinary] = await once(to, 'message')
  return isBinary ? frame : frame.toString()
}

test.each([false, true])(
  'the handshake and frames pass both ways; deflate: %s',
  async (perMessageDeflate) => {
    const headers = { authorization: 'Bearer dummy', 'openai-beta': 'x' }
    const { client, upstream, handshake, answer } = await joined({ headers, perMessageDeflate })
    expect(handshake).toMatchObject({ url: '/base/responses', headers })
    expect(answer.headers['x-codex-turn-state']).toBe('s')
    for (const data of [` ${turn('é'.repeat(5000))}\n`, 'no JSON', Buffer.from([0, 255])]) {
      expect(await carried(client, upstream, data)).toEqual(data)
      expect(await carried(upstream, client, data)).toEqual(data)
    }
    upstream.ping('there?')
    expect(String((await once(upstream, 'pong'))[0])).toBe('there?')
  },
)

test('a frame pins its catalog once the upstream takes it', async () => {
  const { client, upstream, proxy } = await joined()
  await carried(client, upstream, turn('rejected'))
  await carried(upstream, client, '{"type":"error","status":400}')
  expect(await carried(client, upstream, turn('taken'))).toBe(turn('taken'))
  await carried(
    upstream,
    client,
    '{"type":"response.completed","response":{"usage":{"input_tokens":7}}}',
  )
  expect(await carried(client, upstream, turn('later'))).toBe(turn('taken'))
  await expect
    .poll(() => proxy.traffic().conversations)
    .toMatchObject([{ transport: 'websocket', requests: 1, usage: [{ inputTokens: 7 }] }])
})

test.each([
  ['client', 'upstream'],
  ['upstream', 'client'],
])('a close or a cut by the %s reaches the %s', async (from, to) => {
  const [closed, cut] = [await joined(), await joined()]
  closed[from].close(4001, 'why')
  expect((await once(closed[to], 'close')).map(String)).toEqual(['4001', 'why'])
  cut[from].terminate()
  expect((await once(cut[to], 'close'))[0]).toBe(1006)
})

test('what the upstream sent before a cut still arrives', async () => {
  const { client, upstream } = await joined()
  const sizes = []
  client.on('message', (frame) => sizes.push(frame.length)).pause()
  const frame = Buffer.alloc(32 * 1024 * 1024)
  upstream.send(frame, () => upstream.terminate())
  await once(upstream, 'close')
  await setTimeout(500)
  client.resume()
  expect((await once(client, 'close'))[0]).toBe(1006)
  expect(sizes).toEqual([frame.length])
})

test('a message in many fragments arrives whole', async () => {
  const { client, upstream } = await joined()
  for (let left = 20_000; left > 0; left--) upstream.send('x', { fin: left === 1 })
  const [frame] = await Promise.race([once(client, 'message'), once(client, 'close')])
  expect(frame).toHaveLength(20_000)
})

test('the path and the bytes of a header are not spelled anew', async () => {
  const path = "/a/../responses?b='c'"
  const finishRequest = (outgoing) => Object.assign(outgoing, { path: `/v1${path}` }).end()
  const { handshake, answer } = await joined({ finishRequest })
  expect(handshake.url).toBe(`/base${path}`)
  expect(Buffer.from(answer.headers['x-name'], 'latin1').toString()).toBe('é')
})

test('a client that does not read holds the upstream back', async () => {
  const { client, upstream } = await joined()
  let frames = 0
  client.on('message', () => frames++).pause()
  const frame = Buffer.alloc(1024 * 1024)
  const { written } = await fillUntilStalled(100, (done) => upstream.send(frame, done))
  expect(written).toBeLessThan(50)
  client.resume()
  await expect.poll(() => frames, { timeout: 30_000 }).toBe(100)
})

test('a frame past the limit closes the socket, from its header alone', async () => {
  const { client, answer } = await joined()
  const header = Buffer.alloc(14)
  header.writeUInt16BE(0x81ff)
  header.writeBigUInt64BE(BigInt(MAX_BODY_BYTES + 1), 2)
  answer.socket.write(header)
  expect((await once(client, 'close'))[0]).toBe(1009)
})

test.each([426, 401, 404, 503])('an upgrade refused with %i passes through', async (status) => {
  const server = createServer((_request, response) =>
    response.writeHead(status, { 'retry-after': '7' }).end('why'),
  )
  const { port } = await proxyFor(server)
  expect(await refusalOf(dial(port))).toMatchObject({
    status,
    headers: { 'retry-after': '7' },
    text: 'why',
  })
})

test('the request that follows a 426 outlives the refused socket', async () => {
  const server = createServer((request, response) => {
    if (request.headers.upgrade) response.writeHead(426, { 'content-length': 0 }).end()
    else server.emit('fallback', response)
  })
  const { port } = await proxyFor(server)
  const refused = connect({ port, host: '127.0.0.1', allowHalfOpen: true })
  refused.write(
    'GET /v1/responses HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n',
  )
  await once(refused.resume(), 'end')
  const answer = send(port, turn('a'))
  const [response] = await once(server, 'fallback')
  await once(refused.end(), 'close')
  // A round trip, by which time the proxy has seen that close.
  await send(port, '', { headers: { origin: 'null' } })
  response.end('ok')
  expect(await answer).toMatchObject({ status: 200, text: 'ok' })
})

test('leaving during the handshake cancels it upstream', async () => {
  const server = createServer()
  const client = dial((await proxyFor(server)).port)
  const [, socket] = await once(server, 'upgrade')
  client.terminate()
  await once(socket.resume(), 'end')
  expect(socket.readableEnded).toBe(true)
})

test('a browser or a foreign Host is refused before the upstream is tried', async () => {
  const { port } = await proxyTo(`http://127.0.0.1:${await freePort()}`)
  const statusOf = async (options) => (await refusalOf(dial(port, options))).status
  expect(await statusOf({ origin: 'http://localhost' })).toBe(403)
  expect(await statusOf({ headers: { host: 'example.test' } })).toBe(403)
  expect(await statusOf({})).toBe(502)
})
