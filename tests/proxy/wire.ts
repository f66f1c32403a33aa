/** Servers and clients on loopback that show exactly what crosses the proxy. */
import { once } from 'node:events'
import { request } from 'node:http'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { RunningProxy } from '../../main/proxy/running.ts'

/** Listens on a free port until the test ends. */
export async function listen(server, port = 0) {
  const sockets = new Set()
  server.on('connection', (socket) => sockets.add(socket.on('error', () => undefined)))
  await once(server.listen(port, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return server.address().port
}

/** The proxy, in this process. */
export async function proxyTo(upstream, rules = {}) {
  const proxy = await RunningProxy.start({
    port: 0,
    env: {},
    secret: 'secret',
    fixedUpstream: upstream,
    readSettings: async () => ({
      upstream: new URL(upstream),
      rules: { refresh: 'per_session', dropsAppended: false, ...rules },
    }),
    onTraffic: () => undefined,
    onReload: () => undefined,
  })
  onTestFinished(() => proxy.close(0))
  return proxy
}

/** A handler that keeps each whole request in `seen`, and then lets `answer` answer it. */
export function recorder(answer = (response) => response.end('ok')) {
  const seen = []
  const handle = async (incoming, response) => {
    const { method, url, headers, rawHeaders } = incoming
    seen.push({ method, url, headers, rawHeaders, body: Buffer.concat(await incoming.toArray()) })
    answer(response)
  }
  return { seen, handle }
}

export function begin(port, { method = 'POST', path = '/v1/responses', headers } = {}) {
  const outgoing = request({ host: '127.0.0.1', port, method, path, headers })
  return outgoing.on('error', () => undefined)
}

export async function answerTo(outgoing) {
  const [answer] = await once(outgoing, 'response')
  const { statusCode: status, statusMessage, headers, rawHeaders } = answer
  const body = Buffer.concat(await answer.toArray())
  return { status, statusMessage, headers, rawHeaders, body, text: body.toString() }
}

export const send = (port, body, options) => answerTo(begin(port, options).end(body))

export function dial(port, options) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/v1/responses`, options)
  onTestFinished(() => socket.terminate())
  return socket.on('error', () => undefined)
}

export async function refusalOf(socket) {
  const [, answer] = await once(socket, 'unexpected-response')
  const text = Buffer.concat(await answer.toArray()).toString()
  return { status: answer.statusCode, headers: answer.headers, text }
}

/** Writes with `writeOne(done)` until `total` are out, or until no more are being taken. */
export async function fillUntilStalled(total, writeOne) {
  const progress = { written: 0 }
  const finished = (async () => {
    for (; progress.written < total; progress.written++) await new Promise(writeOne)
  })()
  for (let before = -1; before !== progress.written;) {
    before = progress.written
    await new Promise((resolve) => setTimeout(resolve, 150))
  }
  return { written: progress.written, finished }
}
