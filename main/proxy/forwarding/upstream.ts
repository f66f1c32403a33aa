import { readFileSync } from 'node:fs'
import http, { type IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { errorCode, errorMessage, Failure } from '../../platform/failure.ts'
import type { Environment } from '../../platform/homes.ts'

const API_KEY_UPSTREAM = new URL('https://api.openai.com/v1')
const CHATGPT_UPSTREAM = new URL('https://chatgpt.com/backend-api/codex')
/** Our base URL must not end in `/backend-api/codex`: Codex would then go around us. */
export const BASE_PATH = '/v1'
const CA_VARIABLES = ['CODEX_CA_CERTIFICATE', 'SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS']
/** Shorter than servers keep an idle connection, so that we seldom send on one that is closing. */
const IDLE_SOCKET_MS = 30_000
const HOP_BY_HOP =
  /^(connection|keep-alive|proxy-connection|proxy-authorization|te|transfer-encoding|upgrade|expect)$/i

export interface Destination {
  readonly origin: URL
  /** As Codex sent it: no dot segment is resolved, and nothing is encoded again. */
  readonly path: string
}

export function parseUpstream(text: string): URL {
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url
  throw new Failure(
    'bad-upstream',
    'The upstream must be an http or https URL with no user name or password in it.',
  )
}

export function destinationOf(
  { url = '/', headers }: IncomingMessage,
  fixed: URL | null,
): Destination {
  // Only a ChatGPT login sends this header.
  const origin = fixed ?? (headers['chatgpt-account-id'] ? CHATGPT_UPSTREAM : API_KEY_UPSTREAM)
  const isUnderBase = url.startsWith(BASE_PATH) && /^($|[/?])/.test(url.slice(BASE_PATH.length))
  const path = isUnderBase ? origin.pathname.replace(/\/$/, '') + url.slice(BASE_PATH.length) : url
  const query = origin.search && (path.includes('?') ? '&' : '?') + origin.search.slice(1)
  return { origin, path: (path.startsWith('/') ? path : `/${path}`) + query }
}

/** Names and values in turn, as they came, less those that belong to one connection. */
export function endToEnd(rawHeaders: readonly string[], also?: RegExp): string[] {
  return rawHeaders.filter((_text, index) => {
    const name = rawHeaders[index - (index % 2)] ?? ''
    return !HOP_BY_HOP.test(name) && !also?.test(name)
  })
}

/** An error as OpenAI's are shaped, since Codex shows its message. */
export function errorBody(message: string): string {
  return JSON.stringify({
    error: { type: 'codex_layers_proxy', message: `Codex Prompt Layers proxy: ${message}` },
  })
}

export function unreachable({ origin }: Destination, error: unknown): string {
  return `cannot reach ${origin.origin} (${errorMessage(error) || errorCode(error)}).`
}

export function refuseUpgrade(socket: Duplex, status: number, message: string): void {
  const body = errorBody(message)
  const head = `HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\ncontent-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}\r\nconnection: close`
  socket.end(`${head}\r\n\r\n${body}`, () => socket.destroy())
}

/** One agent for each origin: direct, or through the user's HTTPS_PROXY, with their extra CAs. */
export class Agents {
  readonly #env: Environment
  readonly #agents = new Map<string, Promise<Route>>()

  constructor(env: Environment) {
    this.#env = env
  }

  routeTo(origin: URL): Promise<Route> {
    const known = this.#agents.get(origin.origin)
    if (known) return known
    const route = this.#create(origin)
    this.#agents.set(origin.origin, route)
    // A certificate file that is missing now may be there for the next request.
    route.catch(() => this.#agents.delete(origin.origin))
    return route
  }

  async close(): Promise<void> {
    for (const route of await Promise.allSettled(this.#agents.values())) {
      if (route.status === 'fulfilled') route.value.agent.destroy()
    }
  }

  async #create(origin: URL): Promise<Route> {
    const isSecure = origin.protocol === 'https:'
    const client = isSecure ? await import('node:https') : http
    const tls = isSecure ? { secureContext: await this.#trust() } : {}
    const options = { keepAlive: true, timeout: IDLE_SOCKET_MS, ...tls }
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(origin.hostname)
    const via =
      isLocal && !isSecure ? '' : (await import('proxy-from-env')).getProxyForUrl(origin.href)
    const agent = via
      ? new (await import('https-proxy-agent')).HttpsProxyAgent(via, options)
      : new client.Agent(options)
    return { request: client.request, agent, tls }
  }

  async #trust(): Promise<import('node:tls').SecureContext> {
    const tls = await import('node:tls')
    const extra = CA_VARIABLES.flatMap((name) => this.#env[name] || []).map((path) =>
      readFileSync(path, 'utf8'),
    )
    return tls.createSecureContext({
      ca: [...tls.rootCertificates, ...tls.getCACertificates('system'), ...extra],
    })
  }
}

interface Route {
  readonly request: typeof http.request
  readonly agent: http.Agent
  /** An agent that tunnels takes these from each request. */
  readonly tls: object
}
