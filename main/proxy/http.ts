import type { IncomingMessage, ServerResponse } from 'node:http'
import { promisify } from 'node:util'
import { zstdCompress, zstdDecompress } from 'node:zlib'
import { errorCode } from '../platform/failure.ts'
import { isModelRequest, MAX_BODY_BYTES, type Forwarding } from './context.ts'
import { beginExchange, type Exchange } from './pin.ts'
import { destinationOf, endToEnd, errorBody, unreachable, type Destination } from './upstream.ts'
import { ResponseTail } from './usage.ts'

const TOO_LARGE = `the request is larger than ${MAX_BODY_BYTES / 1024 / 1024} MiB.`
/** Each chunk is a trip to the thread pool. */
const ZSTD_CHUNK_BYTES = 512 * 1024

interface Inspected {
  readonly body: Buffer
  readonly exchange: Exchange | null
}

export function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'content-type': 'application/json', connection: 'close' })
  response.end(errorBody(message))
}

export async function forwardRequest(
  request: IncomingMessage,
  response: ServerResponse,
  forwarding: Forwarding,
): Promise<void> {
  const destination = destinationOf(request, forwarding.settings.upstream)
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES)
    return refuse(response, 413, TOO_LARGE)
  try {
    const isInspected = request.method === 'POST' && isModelRequest(request.url)
    const inspected = isInspected ? await inspect(request, forwarding) : null
    if (!response.destroyed) await send(request, response, destination, inspected, forwarding)
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') refuse(response, 413, TOO_LARGE)
    else refuse(response, 502, unreachable(destination, error))
  }
}

async function inspect(
  request: IncomingMessage,
  { settings, conversations }: Forwarding,
): Promise<Inspected> {
  const body = await readBody(request)
  const encoding = request.headers['content-encoding'] ?? 'identity'
  const json = encoding === 'zstd' ? await decompress(body) : encoding === 'identity' ? body : null
  if (json === null) return { body, exchange: null }
  const exchange = beginExchange(json, { headers: request.headers }, settings.rules, conversations)
  if (exchange.body === json) return { body, exchange }
  return {
    exchange,
    body: encoding === 'zstd' ? await promisify(zstdCompress)(exchange.body) : exchange.body,
  }
}

function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] = []
    let bytes = 0
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk)
      else {
        chunks = []
        reject(Object.assign(new RangeError(TOO_LARGE), { code: 'ERR_BUFFER_TOO_LARGE' }))
      }
    })
    request.on('end', () => resolve(Buffer.concat(chunks.splice(0))))
    request.on('error', reject)
  })
}

/** Null for a body that is not the zstd it claims to be: the upstream can say so itself. */
function decompress(body: Buffer): Promise<Buffer | null> {
  const options = { maxOutputLength: MAX_BODY_BYTES, chunkSize: ZSTD_CHUNK_BYTES }
  return promisify(zstdDecompress)(body, options).catch((error: unknown) => {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw error
    return null
  })
}

async function send(
  request: IncomingMessage,
  response: ServerResponse,
  destination: Destination,
  inspected: Inspected | null,
  forwarding: Forwarding,
): Promise<void> {
  const { origin, path } = destination
  const route = await forwarding.agents.routeTo(origin)
  const headers = [
    'host',
    origin.host,
    ...endToEnd(request.rawHeaders, inspected ? /^(host|content-length)$/i : /^host$/i),
  ]
  if (inspected) headers.push('content-length', String(inspected.body.length))
  else if (request.headers['transfer-encoding']) headers.push('transfer-encoding', 'chunked')
  const outgoing = route.request(origin, {
    ...route.tls,
    agent: route.agent,
    method: request.method,
    path,
    headers,
  })

  outgoing.on('response', (answer) =>
    relay(answer, response, inspected?.exchange ?? null, forwarding),
  )
  outgoing.on('error', (error) => {
    if (!response.headersSent) refuse(response, 502, unreachable(destination, error))
  })
  response.on('close', () => {
    if (!response.writableFinished) outgoing.destroy()
  })
  if (response.destroyed) outgoing.destroy()
  else if (inspected) outgoing.end(inspected.body)
  else request.pipe(outgoing)
}

function relay(
  answer: IncomingMessage,
  response: ServerResponse,
  exchange: Exchange | null,
  forwarding: Forwarding,
): void {
  const { statusCode = 502 } = answer
  response.sendDate = false
  response.writeHead(statusCode, answer.statusMessage, endToEnd(answer.rawHeaders))
  answer.pipe(response)
  // Headers go out with the first bytes when those are here already, and alone when not.
  setImmediate(() => {
    if (!answer.readableDidRead && !response.writableEnded) response.flushHeaders()
  })
  // A stream that is cut must arrive as cut, not as one that has ended.
  answer.on('error', () => response.destroy())
  if (!exchange || statusCode < 200 || statusCode >= 300) return

  exchange.accepted()
  const tail = new ResponseTail(answer.headers['content-encoding'])
  answer.on('data', (chunk: Buffer) => tail.add(chunk))
  response.on('close', () => {
    void tail.tokens().then((tokens) => {
      exchange.finished(tokens)
      forwarding.onTraffic()
    })
  })
}
