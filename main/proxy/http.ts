import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http'
import { promisify } from 'node:util'
import { zstdCompress, zstdDecompress, type Zlib } from 'node:zlib'
import { errorCode } from '../platform/failure.ts'
import { isModelRequest, MAX_BODY_BYTES, type Forwarding } from './context.ts'
import { beginExchange, type Exchange } from './pin.ts'
import { destinationOf, endToEnd, errorBody, unreachable, type Destination } from './upstream.ts'
import { ResponseTail } from './usage.ts'

const TOO_LARGE = `the request is larger than ${MAX_BODY_BYTES / 1024 / 1024} MiB.`
/** Each chunk is a trip to the thread pool. */
const ZSTD_CHUNK_BYTES = 512 * 1024

interface Inspected {
  readonly pieces: readonly Buffer[]
  readonly exchange: Exchange | null
}

export function refuse(response: ServerResponse, status: number, message: string): void {
  // Closing on a client that is still sending would reset the connection, and lose this answer.
  response.req.unpipe().resume()
  response.writeHead(status, STATUS_CODES[status], { 'content-type': 'application/json' })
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
  const exchange =
    json && beginExchange(json, { headers: request.headers }, settings.rules, conversations)
  const changed = exchange?.changed
  if (!changed) return { exchange, pieces: [body] }
  if (encoding !== 'zstd') return { exchange, pieces: changed }
  return { exchange, pieces: [await promisify(zstdCompress)(Buffer.concat(changed))] }
}

function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Copied as they come, the chunks die young, and a large body is held once.
    let body = Buffer.allocUnsafe(Number(request.headers['content-length'] ?? 0))
    let bytes = 0
    const add = (chunk: Buffer): void => {
      const needed = bytes + chunk.length
      if (needed > MAX_BODY_BYTES) {
        request.off('data', add)
        body = Buffer.alloc(0)
        return reject(Object.assign(new RangeError(TOO_LARGE), { code: 'ERR_BUFFER_TOO_LARGE' }))
      }
      if (needed > body.length) body = Buffer.concat([body], Math.min(2 * needed, MAX_BODY_BYTES))
      bytes += chunk.copy(body, bytes)
    }
    request.on('data', add).on('error', reject)
    request.on('end', () => resolve(body.subarray(0, bytes)))
  })
}

/** Null for a body that is not one whole zstd frame: the upstream can make of it what it will. */
async function decompress(body: Buffer): Promise<Buffer | null> {
  const options = { maxOutputLength: MAX_BODY_BYTES, chunkSize: ZSTD_CHUNK_BYTES, info: true }
  try {
    const result: unknown = await promisify(zstdDecompress)(body, options)
    const { buffer, engine } = result as { buffer: Buffer; engine: Zlib }
    return engine.bytesWritten === body.length ? buffer : null
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw error
    return null
  }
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
  const length = inspected?.pieces.reduce((sum, piece) => sum + piece.length, 0)
  if (inspected) headers.push('content-length', String(length))
  else if (request.headers['transfer-encoding']) headers.push('transfer-encoding', 'chunked')
  const outgoing = route.request(origin, {
    ...route.tls,
    agent: route.agent,
    method: request.method,
    path,
    headers,
  })

  const fail = (error: unknown): void => {
    if (!response.headersSent) refuse(response, 502, unreachable(destination, error))
  }
  outgoing.on('error', fail).on('response', (answer) => {
    try {
      relay(answer, response, inspected?.exchange ?? null, forwarding)
    } catch (error) {
      // Node reads some status lines that it refuses to write.
      outgoing.destroy()
      fail(error)
    }
  })
  response.on('close', () => {
    if (!response.writableFinished) outgoing.destroy()
  })
  if (response.destroyed) outgoing.destroy()
  else if (!inspected) request.pipe(outgoing)
  else {
    for (const piece of inspected.pieces) outgoing.write(piece)
    outgoing.end()
  }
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
  // A stream that is cut must arrive as cut, after all that came before the cut.
  answer.on('error', () => {
    response.flushHeaders()
    response.socket?.destroySoon()
  })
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
