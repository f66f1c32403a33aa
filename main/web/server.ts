import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import type { App } from '../api/protocol.ts'
import { errorCode, errorMessage, Failure } from '../platform/failure.ts'
import { admittedPath, createToken } from './access.ts'
import { readPageFile } from './page.ts'
import { serveSocket } from './socket.ts'

const LOOPBACK = '127.0.0.1'
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024

interface ServerOptions {
  readonly app: App
  readonly pageFolder: string
  /** 0 takes any free port. */
  readonly port: number
}

export interface WebServer {
  readonly url: string
  /** Leads to `url` once. For a browser's command line, which other users of a machine can read. */
  readonly oneTimeUrl: string
  close(): Promise<void>
}

export async function startServer({ app, pageFolder, port }: ServerOptions): Promise<WebServer> {
  const token = createToken()
  const ticket = createToken()
  let ticketUsed = false

  async function respond(request: IncomingMessage, response: ServerResponse) {
    if (!ticketUsed && admittedPath(request, ticket) === '') {
      ticketUsed = true
      return response.writeHead(303, { location: `/${token}/` }).end()
    }
    const path = admittedPath(request, token)
    if (path === undefined) return refuse(response, 403, 'Open the URL that codex-layers printed.')
    if (request.method !== 'GET') return refuse(response, 405, 'Only GET is served.')
    const file = await readPageFile(pageFolder, path)
    if (!file) return refuse(response, 404, 'No such file.')
    return response.writeHead(200, file.headers).end(file.body)
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error) => refuse(response, 500, errorMessage(error)))
  })
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req }, decide) => decide(admittedPath(req, token) === 'socket', 403),
  })
  server.on('upgrade', (request, stream, head) => {
    sockets.handleUpgrade(request, stream, head, (socket) => serveSocket(socket, app))
  })

  await once(server.listen(port, LOOPBACK), 'listening').catch((error) => {
    throw listenFailure(error, port)
  })
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`
  return {
    url: `${origin}/${token}/`,
    oneTimeUrl: `${origin}/${ticket}/`,
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      for (const socket of sockets.clients) socket.terminate()
      await closed
    },
  }
}

function refuse(response: ServerResponse, status: number, message: string) {
  return response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(message)
}

function listenFailure(cause: unknown, port: number): Failure {
  const next = 'Choose another with --port, or leave it out to get a free one.'
  return errorCode(cause) === 'EADDRINUSE'
    ? new Failure('port-taken', `Port ${port} is already in use. ${next}`, { cause })
    : new Failure('port-refused', `Port ${port} cannot be used (${errorMessage(cause)}). ${next}`, {
        cause,
      })
}
