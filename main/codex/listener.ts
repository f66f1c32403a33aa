import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { garbled } from './process.ts'

const MAX_REQUEST_BYTES = 64 * 1024 * 1024

export interface Listener {
  readonly origin: string
  /** The provider's base URL. Its secret part keeps other local programs from answering for Codex. */
  readonly url: string
  /** The body of Codex's first model request. It never gets an answer. */
  readonly request: Promise<string>
  close(): void
}

export async function listen(): Promise<Listener> {
  const basePath = `/${randomUUID()}/v1`
  const request = Promise.withResolvers<string>()
  request.promise.catch(() => undefined)
  // Node closes CONNECT requests that nobody handles, which is the refusal that we want.
  const server = createServer((incoming, response) => {
    if (incoming.method !== 'POST' || !incoming.url?.endsWith(`${basePath}/responses`)) {
      response.writeHead(404).end()
      return
    }
    const chunks: Buffer[] = []
    let bytes = 0
    incoming.on('data', (chunk: Buffer) => {
      bytes += chunk.length
      if (bytes <= MAX_REQUEST_BYTES) chunks.push(chunk)
      else request.reject(garbled('a request of more than 64 MiB'))
    })
    incoming.on('end', () => {
      // Memories and other background work call the model too, under another kind.
      const metadata = String(incoming.headers['x-codex-turn-metadata'])
      const kind = /"request_kind":"(\w+)"/.exec(metadata)?.[1] ?? 'turn'
      const isOurs = kind === 'turn' && incoming.headers['x-openai-subagent'] === undefined
      if (isOurs) request.resolve(Buffer.concat(chunks).toString())
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    origin,
    url: origin + basePath,
    request: request.promise,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
