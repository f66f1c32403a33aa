import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http'
import { promisify } from 'node:util'
import { zstdCompress } from 'node:zlib'
import { errorCode } from '../../platform/failure.ts'
import { decompress, MAX_BODY_BYTES, TOO_LARGE_CODE } from './body.ts'
import { isModelRequest, type Forwarding } from './context.ts'
import { beginExchange, type Exchange } from '../conversations/pin.ts'
import { destinationOf, endToEnd, errorBody, unreachable, type Destination } from './upstream.ts'
import { ResponseTail } from '../conversations/usage.ts'

const TOO_LARGE = `the request is larger than ${MAX_BODY_BYTES / 1024 / 1024} MiB.`

interface Inspected {
  readonly body: Buffer
  /** What to send. */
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
    if (errorCode(error) === TOO_LARGE_CODE) refuse(response, 413, TOO_LARGE)
    else refuse(response, 502, unreachable(destination, error))
  }
}

async function inspect(
  request: IncomingMessage,
  { settings, conversations, bodies }: Forwarding,
): Promise<Inspected> {
  const body = await bodies.read(request)
  const encoding = request.headers['content-encoding'] ?? 'identity'
  const json = encoding === 'zstd' ? await decompress(body) : encoding === 'identity' ? body : null
  const exchange =
    json && beginExchange(json, { headers: request.headers }, settings.rules, conversations)
  const changed = exchange?.changed
  if (!changed) return { body, exchange, pieces: [body] }
  if (encoding !== 'zstd') return { body, exchange, pieces: changed }
  return { body, exchange, pieces: [await promisify(zstdCompress)(Buffer.concat(changed))] }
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

  const sent = Promise.withResolvers<void>()
  const fail = (error: unknown): void => {
    if (!response.headersSent) refuse(response, 502, unreachable(destination, error))
  }
  outgoing.on('error', fail).on('response', (answer) => {
    // Node would take a reset for the end of an answer that declares no end of its own.
    outgoing.on('error', (error) => answer.complete || answer.destroy(error))
    try {
      void relay(answer, response, inspected?.exchange ?? null).then(() => {
        if (!inspected) return
        // The answer can be over before the last write of the request is.
        void sent.promise.then(() => forwarding.bodies.recycle(inspected.body))
        forwarding.onTraffic()
      })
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
    outgoing.end(() => sent.resolve())
  }
}

/** Resolves when the response is over, and its figures are recorded. */
function relay(
  answer: IncomingMessage,
  response: ServerResponse,
  exchange: Exchange | null,
): Promise<void> {
  const { statusCode = 502 } = answer
  response.sendDate = false
  response.writeHead(statusCode, answer.statusMessage, endToEnd(answer.rawHeaders))
  const taken = statusCode >= 200 && statusCode < 300 ? exchange : null
  taken?.accepted()
  const tail = taken && new ResponseTail(answer.headers['content-encoding'])

  // Unlike `pipe`, this sends the events that came together in one write, and the end with them.
  const pump = (): void => {
    while (!response.writableNeedDrain) {
      const chunk = answer.read() as Buffer | null
      if (chunk === null) {
        if (answer.complete && !answer.errored) response.end()
        return
      }
      response.write(chunk)
      tail?.add(chunk)
    }
  }
  response.on('drain', pump)
  answer.on('readable', pump)
  // Headers go out with the first bytes when those are here already, and alone when not.
  setImmediate(() => {
    if (!answer.readableDidRead && !response.writableEnded) response.flushHeaders()
  })
  // A stream that is cut must arrive as cut, after all that came before the cut.
  answer.on('error', () => {
    response.flushHeaders()
    response.socket?.destroySoon()
  })
  return new Promise((resolve) => response.on('close', resolve)).then(async () =>
    taken?.finished((await tail?.tokens()) ?? null),
  )
}
