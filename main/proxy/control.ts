/** How one process of ours talks to a proxy that another one runs. */
import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto'
import { get, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { errorMessage, Failure } from '../platform/failure.ts'
import { refuse } from './forwarding/http.ts'
import { CONTROL_PATH } from './forwarding/server.ts'
import type { Catalogs, Traffic } from './types.ts'

const TIMEOUT_MS = 3000

export interface About {
  readonly pid: number
  readonly since: number
  /** It was started in the place of one that died, and gives way to any other. */
  readonly isStandIn: boolean
  /** From `--upstream`. */
  readonly fixedUpstream: string | null
  readonly upstream: string | null
  readonly liveConversations: number
}

export interface Controls {
  about(): About | Promise<About>
  traffic(): Traffic | Promise<Traffic>
  catalogs(key: string): Catalogs | Promise<Catalogs>
  refresh(key: string): null | Promise<null>
  /** Reads its settings again. */
  reload(): Promise<null>
  /** Asks a stand-in for the port. */
  release(): null | Promise<null>
}

const CALLS = ['about', 'traffic', 'catalogs', 'refresh', 'reload', 'release'] as const

/** The secret itself never travels: whoever holds the port may be a stranger. */
function proof(secret: string, side: 'ask' | 'answer', subject: string): string {
  return createHmac('sha256', secret).update(`${side} ${subject}`).digest('hex')
}

function isProof(given: unknown, expected: string): boolean {
  const [a, b] = [Buffer.from(String(given)), Buffer.from(expected)]
  return a.length === b.length && timingSafeEqual(a, b)
}

export function serveControls(controls: Controls, secret: string) {
  return (request: IncomingMessage, response: ServerResponse): void => {
    const subject = `${request.socket.localPort}${request.url}`
    const url = new URL(request.url ?? '', 'http://proxy')
    const name = CALLS.find((call) => url.pathname === CONTROL_PATH + call)
    if (!name || !isProof(request.headers['x-proof'], proof(secret, 'ask', subject)))
      return refuse(response, 403, 'this path is its own.')
    const headers = { 'x-proof': proof(secret, 'answer', subject), connection: 'close' }
    const answer = async (): Promise<unknown> => controls[name](url.searchParams.get('key') ?? '')
    answer().then(
      (value) => response.writeHead(200, headers).end(JSON.stringify(value)),
      (error: unknown) => response.writeHead(500, headers).end(errorMessage(error)),
    )
  }
}

export interface Found {
  readonly port: number
  readonly controls: Controls
  readonly about: About
}

/** The first of these ports on which a proxy of ours answers. */
export async function findRemote(ports: readonly number[], secret: string): Promise<Found | null> {
  for (const port of new Set(ports)) {
    const controls = remoteControls(port, secret)
    const about = await Promise.resolve(controls.about()).catch(() => null)
    if (about) return { port, controls, about }
  }
  return null
}

function remoteControls(port: number, secret: string): Controls {
  const ask = async (name: string, key = ''): Promise<unknown> => {
    const path = `${CONTROL_PATH}${name}?${new URLSearchParams({ key, nonce: randomUUID() }).toString()}`
    const headers = { 'x-proof': proof(secret, 'ask', port + path) }
    const answer = await new Promise<IncomingMessage | null>((resolve) => {
      get(
        {
          host: '127.0.0.1',
          port,
          path,
          headers,
          agent: false,
          signal: AbortSignal.timeout(TIMEOUT_MS),
        },
        resolve,
      ).on('error', () => resolve(null))
    })
    if (!answer || !isProof(answer.headers['x-proof'], proof(secret, 'answer', port + path))) {
      answer?.destroy()
      throw new Failure(
        'proxy-off',
        `No proxy of ours answers on port ${port}. Start it first, in the window or with "codex-layers proxy".`,
      )
    }
    const body = await text(answer)
    if (answer.statusCode !== 200) throw new Failure('proxy-failed', body)
    return JSON.parse(body)
  }
  return Object.fromEntries(
    CALLS.map((name) => [name, (key?: string) => ask(name, key)]),
  ) as unknown as Controls
}
