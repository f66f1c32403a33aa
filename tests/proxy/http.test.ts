import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createRawServer } from 'node:net'
import { gzipSync, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { freePort } from '../../main/platform/free-port.ts'
import { MAX_BODY_BYTES } from '../../main/proxy/forwarding/body.ts'
import { turn } from './requests.ts'
import { answerTo, begin, fillUntilStalled, listen, proxyTo, recorder, send } from './wire.ts'

const ZSTD = { headers: { 'content-encoding': 'zstd' } }
const MEBIBYTE = Buffer.alloc(1024 * 1024, 'x')

async function through(answer, base = '/base') {
  const { seen, handle } = recorder(answer)
  const upstreamPort = await listen(createServer(handle))
  const proxy = await proxyTo(`http://127.0.0.1:${upstreamPort}${base}`)
  return { seen, proxy, port: proxy.port, upstreamPort }
}

/** Hands the test the upstream's side of the first request. */
async function held() {
  const { promise, resolve } = Promise.withResolvers()
  const { port } = await through(resolve)
  const outgoing = begin(port).end(turn('a'))
  return { outgoing, response: await promise }
}

test.each([
  ['POST', '/v1/responses', '/base/responses'],
  ['GET', '/v1/models?client_version=1&a=%2F+b', '/base/models?client_version=1&a=%2F+b'],
  ['PUT', '/v1/a/../b//c', '/base/a/../b//c'],
  ['DELETE', '/v1', '/base'],
  ['POST', '/v10/other', '/v10/other'],
])('%s %s arrives as %s', async (method, path, url) => {
  const { port, seen } = await through()
  await send(port, undefined, { method, path })
  expect(seen).toMatchObject([{ method, url }])
})

test("the query of the upstream's URL is kept", async () => {
  const { port, seen } = await through(undefined, '/v1/?api-version=2')
  await send(port, undefined, { method: 'GET', path: '/v1/models?a=1' })
  expect(seen[0].url).toBe('/v1/models?a=1&api-version=2')
})

test('headers keep their case, order and repeats, and none is added', async () => {
  const back = ['X-Codex-Turn-State', 's', 'Set-Cookie', 'a=1', 'Set-Cookie', 'b=2']
  const { port, seen, upstreamPort } = await through((response) =>
    response.writeHead(200, back).end(),
  )
  const own = ['Authorization', 'Bearer dummy', 'X-Odd', '1', 'thread-id', 't', 'X-Odd', '2']
  const hop = ['Host', 'localhost', 'Proxy-Authorization', 'x', 'Content-Length', '2']
  const answer = await send(port, '{}', { headers: [...hop, ...own] })
  expect(seen[0].rawHeaders).toEqual([
    ...['host', `127.0.0.1:${upstreamPort}`, ...own],
    ...['content-length', '2', 'Connection', 'keep-alive'],
  ])
  expect(answer.rawHeaders.slice(0, back.length)).toEqual(back)
})

test.each([301, 400, 401, 429, 500, 503])(
  'a %i passes through, after one attempt',
  async (code) => {
    const headers = { 'retry-after': '7', location: '/elsewhere' }
    const { port, seen } = await through((response) =>
      response.writeHead(code, 'Own Words', headers).end('why'),
    )
    expect(await send(port, turn('a'))).toMatchObject({
      status: code,
      statusMessage: 'Own Words',
      headers,
      text: 'why',
    })
    expect(seen).toHaveLength(1)
  },
)

test('a changed request differs in its catalog alone', async () => {
  const { port, seen } = await through()
  const odd = (text) =>
    turn(text).replace('{', '{ "n" : 1.0e2,\r\n"s":"\\u00e9é\\/", "big":12345678901234567890,')
  await send(port, odd('first'))
  const chunked = begin(port)
  chunked.write(odd('the second').slice(0, 9))
  await answerTo(chunked.end(odd('the second').slice(9)))
  expect(seen.map(({ body }) => body.toString())).toEqual([odd('first'), odd('first')])
})

test('zstd goes on as it came, or is compressed again around the pin', async () => {
  const { port, seen } = await through()
  const first = zstdCompressSync(turn('first'), { params: { 201: 1 } })
  await send(port, first, ZSTD)
  await send(port, zstdCompressSync(turn('second')), ZSTD)
  expect(seen[0].body).toEqual(first)
  expect(seen[1].headers).toMatchObject(ZSTD.headers)
  expect(zstdDecompressSync(seen[1].body).toString()).toBe(turn('first'))
})

test('what cannot be inspected goes on as it came', async () => {
  const { port, seen } = await through()
  const headers = { 'thread-id': 'thread' }
  await send(port, turn('first'), { headers })
  const second = turn('second')
  const split = second.indexOf('}', second.indexOf('hello')) + 1
  const bodies = [
    ['identity', Buffer.from(second.slice(0, -9))],
    ['identity', Buffer.from([0xff, 0, 0x22])],
    ['gzip', gzipSync(second)],
    ['zstd', Buffer.from(second)],
    ['zstd', zstdCompressSync(second).subarray(0, -4)],
    [
      'zstd',
      Buffer.concat(
        [second.slice(0, split), second.slice(split)].map((part) => zstdCompressSync(part)),
      ),
    ],
  ]
  for (const [encoding, body] of bodies) {
    await send(port, body, { headers: { ...headers, 'content-encoding': encoding } })
    expect(seen.at(-1).body).toEqual(body)
  }
})

test('a body that is answered before it is read arrives whole, whatever follows it', async () => {
  const unread = []
  const server = createServer((request, response) => {
    unread.push(request.on('data', () => undefined).pause())
    response.end()
  })
  const { port } = await proxyTo(`http://127.0.0.1:${await listen(server)}`)
  const bodies = ['a', 'b', 'c'].map((letter) => Buffer.alloc(30 * MEBIBYTE.length, letter))
  for (const body of bodies) await send(port, body)
  for (const [index, request] of unread.entries())
    expect(Buffer.concat(await request.toArray()).equals(bodies[index])).toBe(true)
})

test('a request that the upstream rejects sets no catalog', async () => {
  let status = 400
  const { port, seen } = await through((response) => response.writeHead(status).end())
  await send(port, turn('rejected'))
  status = 200
  await send(port, turn('taken'))
  await send(port, turn('later'))
  expect(seen.slice(1).map(({ body }) => body.toString())).toEqual([turn('taken'), turn('taken')])
})

test.each([
  ['identity', Buffer.from],
  ['gzip', gzipSync],
  ['zstd', zstdCompressSync],
])('a response in %s is left as it is, and its usage is counted', async (encoding, encode) => {
  const usage = { input_tokens: 90, input_tokens_details: { cached_tokens: 60 } }
  const body = encode(`data: ${JSON.stringify({ text: 'x'.repeat(300_000), usage })}\n\n`)
  const { port, proxy } = await through((response) =>
    response.writeHead(200, { 'content-encoding': encoding }).end(body),
  )
  expect((await send(port, turn('a'))).body.equals(body)).toBe(true)
  await expect
    .poll(() => proxy.traffic().conversations[0].usage)
    .toMatchObject([{ inputTokens: 90, cachedTokens: 60 }])
})

test('headers and each event arrive before the next is sent', async () => {
  const { outgoing, response } = await held()
  response.flushHeaders()
  const [answer] = await once(outgoing, 'response')
  for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
    response.write(event)
    expect(String((await once(answer, 'data'))[0])).toBe(event)
  }
})

test('a client that does not read holds the upstream back', async () => {
  const { outgoing, response } = await held()
  const answered = once(outgoing, 'response')
  const { written, finished } = await fillUntilStalled(100, (done) =>
    response.write(MEBIBYTE, done),
  )
  expect(written).toBeLessThan(50)
  void finished.then(() => response.end())
  let bytes = 0
  for await (const chunk of (await answered)[0]) bytes += chunk.length
  expect(bytes).toBe(100 * MEBIBYTE.length)
})

test.each(['before', 'during'])('leaving %s the response cancels it upstream', async (when) => {
  const { outgoing, response } = await held()
  if (when === 'during') {
    response.write('data: 1\n\n')
    await once(outgoing, 'response')
  }
  outgoing.destroy()
  await once(response, 'close')
  expect(response.writableFinished).toBe(false)
})

test('a cut stream arrives as cut, with all that came before', async () => {
  const { outgoing, response } = await held()
  response.write('data: 1\n\n', () => response.destroy())
  const [answer] = await once(outgoing, 'response')
  let text = ''
  const [error] = await once(
    answer.on('data', (chunk) => (text += chunk)),
    'error',
  )
  expect([text, error.code]).toEqual(['data: 1\n\n', 'ECONNRESET'])
})

/** Sends the start of an answer, and hands over both ends once the client has its headers. */
async function begun(start) {
  const upstream = createRawServer()
  const { port } = await proxyTo(`http://127.0.0.1:${await listen(upstream)}`)
  const outgoing = begin(port).end(turn('a'))
  const [socket] = await once(upstream, 'connection')
  await once(socket, 'data')
  socket.write(`HTTP/1.1 200 OK\r\n${start}`)
  return { socket, answer: (await once(outgoing, 'response'))[0] }
}

const FRAMINGS = [
  ['its length', `content-length: ${MEBIBYTE.length}\r\n\r\n`, ''],
  ['a last chunk', 'transfer-encoding: chunked\r\n\r\n100000\r\n', '\r\n0\r\n\r\n'],
  ['a close', '\r\n', ''],
]

test.each(FRAMINGS)('an answer that ends by %s arrives whole', async (_name, start, end) => {
  const { socket, answer } = await begun(start)
  socket.write(MEBIBYTE)
  socket.end(end)
  expect(Buffer.concat(await answer.toArray()).equals(MEBIBYTE)).toBe(true)
})

test.each(FRAMINGS)('an answer that is reset before %s arrives as cut', async (_name, start) => {
  const { socket, answer } = await begun(`${start}data: 1`)
  socket.resetAndDestroy()
  await expect(answer.toArray()).rejects.toMatchObject({ code: 'ECONNRESET' })
})

test.each([
  ['hangs up', ''],
  ['does not speak HTTP', 'nonsense\r\n\r\n'],
  ['gives an impossible status', 'HTTP/1.1 099 Odd\r\ncontent-length: 0\r\n\r\n'],
])('an upstream that %s gives a 502, and is not asked again', async (_name, reply) => {
  const onConnection = vi.fn((socket) => socket.once('data', () => socket.end(reply)))
  const { port } = await proxyTo(`http://127.0.0.1:${await listen(createRawServer(onConnection))}`)
  expect((await send(port, turn('a'))).status).toBe(502)
  expect(onConnection).toHaveBeenCalledTimes(1)
})

test('an upstream that is down is named in the 502', async () => {
  const origin = `http://127.0.0.1:${await freePort()}`
  const { status, text } = await send((await proxyTo(origin)).port, turn('a'))
  expect(status).toBe(502)
  expect(JSON.parse(text).error.message).toContain(`cannot reach ${origin} (connect ECONNREFUSED`)
})

test.each([
  { headers: { host: 'example.test' } },
  { headers: { host: 'localhost.example.test:80' } },
  { headers: { origin: 'http://localhost' } },
  { headers: { origin: 'null' } },
  { headers: { 'sec-fetch-site': 'cross-site' } },
  { path: 'http://localhost/v1/responses' },
  { path: '/codex-layers/traffic' },
  { path: '/codex-layers/traffic', headers: { 'x-proof': 'secret' } },
])('%j is refused', async (options) => {
  const { port, seen } = await through()
  expect((await send(port, turn('a'), options)).status).toBe(403)
  expect(seen).toEqual([])
})

test('a body past the limit is refused: declared, in chunks or compressed', async () => {
  const { port, seen } = await through()
  const declared = begin(port, { headers: { 'content-length': MAX_BODY_BYTES + 1 } })
  declared.write(MEBIBYTE)
  // Neither of these two is ever finished, so the answer cannot have waited for the end.
  const chunked = begin(port)
  for (let sent = 0; sent <= MAX_BODY_BYTES; sent += MEBIBYTE.length) chunked.write(MEBIBYTE)
  const compressed = begin(port, ZSTD).end(zstdCompressSync(Buffer.alloc(MAX_BODY_BYTES + 1)))
  for (const answer of await Promise.all([declared, chunked, compressed].map(answerTo)))
    expect(answer).toMatchObject({ status: 413, text: expect.stringContaining('128 MiB') })
  expect(seen).toEqual([])
  expect((await send(port, turn('a'))).status).toBe(200)
})
