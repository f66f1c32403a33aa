import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Duplex } from 'node:stream'
import { errorCode, errorMessage, Failure } from '../../platform/failure.ts'
import type { Forwarding } from './context.ts'
import { forwardRequest, refuse } from './http.ts'
import { refuseUpgrade } from './upstream.ts'

export const CONTROL_PATH = '/codex-layers/'

export interface ProxyServer {
  readonly port: number
  /** Frees the port at once. Open responses get `graceMs` to finish. */
  close(graceMs: number): Promise<void>
}

export async function startServer(
  port: number,
  forwarding: Forwarding,
  control: (request: IncomingMessage, response: ServerResponse) => void,
): Promise<ProxyServer> {
  const upgraded = new Set<Duplex>()
  // A response can take minutes, and Codex decides when to give up.
  const server = createServer(
    { requestTimeout: 0, keepAliveTimeout: 120_000 },
    (request, response) => {
      const objection = objectionTo(request)
      if (objection) refuse(response, 403, objection)
      else if (request.url?.startsWith(CONTROL_PATH)) control(request, response)
      else void forwardRequest(request, response, forwarding)
    },
  )
  server.on('upgrade', (request, socket, head) => {
    upgraded.add(socket)
    socket.on('error', () => socket.destroy()).on('close', () => upgraded.delete(socket))
    const objection = objectionTo(request)
    if (objection) refuseUpgrade(socket, 403, objection)
    else
      void import('./websocket.ts').then(({ forwardUpgrade }) =>
        forwardUpgrade(request, socket, head, forwarding),
      )
  })
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    if (errorCode(error) !== 'EADDRINUSE')
      throw new Failure(
        'cannot-listen',
        `Cannot listen on port ${port} (${errorMessage(error)}). Choose another port.`,
      )
    throw new Failure(
      'port-taken',
      `Port ${port} is taken by another program. Stop that, or choose another port.`,
    )
  })
  return {
    port: (server.address() as AddressInfo).port,
    async close(graceMs) {
      const closed = once(server.close(), 'close')
      // Codex opens a new socket by itself, and sends the request again.
      for (const socket of upgraded) socket.destroy()
      const deadline = setTimeout(() => server.closeAllConnections(), graceMs)
      const sweep = setInterval(() => server.closeIdleConnections(), 50)
      await closed
      clearTimeout(deadline)
      clearInterval(sweep)
    },
  }
}

/** A web page must not be able to use the proxy, directly or by rebinding a name to loopback. */
function objectionTo({ headers, url = '' }: IncomingMessage): string | null {
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? ''))
    return 'the Host is not this machine.'
  if (headers.origin !== undefined || headers['sec-fetch-site'] !== undefined)
    return 'requests from a browser are refused.'
  return url.startsWith('/') ? null : 'this is a base URL for Codex, not a general proxy.'
}
