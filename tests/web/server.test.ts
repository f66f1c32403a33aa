import { once } from 'node:events'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { createApp } from '../../main/api/app.ts'
import { NONCE_PLACEHOLDER } from '../../main/web/page.ts'
import { startServer } from '../../main/web/server.ts'
import { createScratch } from '../support/scratch.ts'

let scratch, app, server, port, base, pageFolder

beforeAll(async () => {
  scratch = createScratch({
    'page/index.html': `<meta nonce="${NONCE_PLACEHOLDER}">`,
    'page/assets/index-a1.js': 'export {}',
    'beside.js': 'not for the browser',
  })
  app = createApp({ env: scratch.env })
  pageFolder = join(scratch.root, 'page')
  server = await startServer({ app, pageFolder, port: 0 })
  ;({ port, pathname: base } = new URL(server.url))
})

afterAll(async () => {
  await server.close()
  await app.close()
  scratch.remove()
})

/** Sends the path and headers as they are, which fetch would not. */
async function get(path, headers = {}, method = 'GET') {
  const sent = request({ host: '127.0.0.1', port, path, headers, method }).end()
  const [response] = await once(sent, 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

async function openSocket(path = `${base}socket`, headers = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers })
  await once(socket, 'open')
  return socket
}

async function call(socket, frame) {
  socket.send(JSON.stringify(frame))
  return JSON.parse((await once(socket, 'message'))[0])
}

describe('who is let in', () => {
  test('each launch has its own token, on loopback', async () => {
    const second = await startServer({ app, pageFolder, port: 0 })
    await second.close()
    expect(second.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/)
    expect((await get(new URL(second.url).pathname)).status).toBe(403)
  })

  test.each([
    ['none', () => '/'],
    ['a short one', () => `${base.slice(0, -2)}/`],
    ['a long one', () => `${base.slice(0, -1)}a/`],
    ['one in the query', () => `/?${base}`],
  ])('a token is needed, not %s', async (_, path) => {
    expect((await get(path())).status).toBe(403)
    await expect(openSocket(`${path()}socket`)).rejects.toThrow('403')
  })

  test.each([
    { host: 'example.test' },
    { host: 'localhost.example.test' },
    { host: '127.0.0.1.example.test:80' },
    { origin: 'http://example.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ])('%j is refused even with the token', async (headers) => {
    expect((await get(base, headers)).status).toBe(403)
    await expect(openSocket(undefined, headers)).rejects.toThrow('403')
  })

  test.each(['localhost:9000', '127.0.0.1:9000', '[::1]:9000'])(
    'a port forwarded from %s works',
    async (host) => {
      const headers = { host, origin: `http://${host}` }
      expect((await get(base, headers)).status).toBe(200)
      ;(await openSocket(undefined, headers)).close()
    },
  )

  test('the link for the browser works once, and for nothing but the way in', async () => {
    const { pathname } = new URL(server.oneTimeUrl)
    await expect(openSocket(`${pathname}socket`)).rejects.toThrow('403')
    expect(await get(pathname)).toMatchObject({ status: 303, headers: { location: base } })
    expect((await get(pathname)).status).toBe(403)
  })
})

describe('files', () => {
  test('the page has a new nonce each time, and leaks its URL to no one', async () => {
    const [first, second] = [await get(base), await get(base)]
    const [, nonce] = /nonce="(.*)"/.exec(first.body)
    expect(first.headers['content-security-policy']).toContain(`'nonce-${nonce}'`)
    expect(second.body).not.toContain(nonce)
    expect(first.headers['referrer-policy']).toBe('no-referrer')
  })

  test('an asset is served with its type, to GET alone', async () => {
    expect(await get(`${base}assets/index-a1.js`)).toMatchObject({
      body: 'export {}',
      headers: { 'content-type': 'text/javascript; charset=utf-8' },
    })
    expect((await get(base, {}, 'POST')).status).toBe(405)
  })

  test.each([
    '../beside.js',
    'assets/../../beside.js',
    'assets/..%2f..%2fbeside.js',
    'assets/..\\..\\beside.js',
    'assets/..',
    'assets',
    'assets/missing.js',
  ])('%s is not found', async (path) => {
    expect((await get(base + path)).status).toBe(404)
  })
})

describe('calls', () => {
  const list = { name: 'history.list', input: { limit: 1 } }

  test('a reply carries the id of its call, and bad input is only an error', async () => {
    const socket = await openSocket()
    expect(await call(socket, { ...list, id: 1, input: 7 })).toMatchObject({
      id: 1,
      reply: { ok: false },
    })
    expect(await call(socket, { ...list, id: 2 })).toMatchObject({ id: 2, reply: { ok: true } })
    socket.close()
  })

  test.each([
    ['not JSON', '{', 1008],
    ['not a call', 'null', 1008],
    ['past 8 MiB', ' '.repeat(8 * 1024 * 1024 + 1), 1009],
  ])('a message that is %s closes its own socket and no other', async (_, message, code) => {
    const [socket, other] = [await openSocket(), await openSocket()]
    socket.send(message)
    expect((await once(socket, 'close'))[0]).toBe(code)
    expect(await call(other, { ...list, id: 1 })).toMatchObject({ reply: { ok: true } })
    other.close()
  })
})

test('a taken port is named, with the way out', async () => {
  await expect(startServer({ app, pageFolder, port: Number(port) })).rejects.toMatchObject({
    code: 'port-taken',
    message: expect.stringMatching(`Port ${port} is already in use.*--port`),
  })
})
