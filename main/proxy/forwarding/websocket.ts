import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { WebSocket, WebSocketServer, type RawData } from 'ws'
import { MAX_BODY_BYTES } from './body.ts'
import { isModelRequest, type Forwarding } from './context.ts'
import { beginExchange, type Chain, type Exchange } from '../conversations/pin.ts'
import { destinationOf, endToEnd, refuseUpgrade, unreachable } from './upstream.ts'
import { tokensIn } from '../conversations/usage.ts'

const HANDSHAKE = /^(host|content-length|sec-websocket-(key|version|accept|extensions|protocol))$/i
const HIGH_WATER_BYTES = 1024 * 1024
const RELAYING = {
  // The other end answers a ping, so that it tells whether that end is there.
  autoPong: false,
  maxPayload: MAX_BODY_BYTES,
  // ws's own limit would end a message in 4 KiB fragments at half of that size.
  maxFragments: MAX_BODY_BYTES / 1024,
}
const EVENT_TYPE = /"type":\s*"(error|response\.(?:created|completed|failed|incomplete))"/
const EVENT_HEAD_BYTES = 200
/** Close codes that say what happened, and may not be sent. */
const NO_STATUS = 1005
const CUT = 1006
const SERVICE_RESTART = 1012

/** Asks the upstream first, so that Codex gets its answer, a refusal included. */
export async function forwardUpgrade(
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
  forwarding: Forwarding,
): Promise<void> {
  const destination = destinationOf(request, forwarding.settings.upstream)
  let hasAnswered = false
  const fail = (error: unknown): void => {
    if (!hasAnswered) refuseUpgrade(socket, 502, unreachable(destination, error))
    hasAnswered = true
  }
  try {
    const { agent, tls } = await forwarding.agents.routeTo(destination.origin)
    if (socket.destroyed) return
    const protocols = request.headers['sec-websocket-protocol']?.split(/\s*,\s*/) ?? []
    const upstream = new WebSocket(destination.origin.origin + destination.path, protocols, {
      ...RELAYING,
      ...tls,
      agent,
      headers: Object.fromEntries(
        Object.entries(request.headers).filter(
          ([name]) => endToEnd([name, ''], HANDSHAKE).length > 0,
        ),
      ),
      // ws has parsed the path as a URL's, which resolves dot segments and encodes it again.
      finishRequest: (outgoing) => Object.assign(outgoing, { path: destination.path }).end(),
      perMessageDeflate:
        request.headers['sec-websocket-extensions']?.includes('permessage-deflate') ?? false,
    })
    const abandon = (): void => upstream.terminate()
    // Reading is the only way to notice a client that leaves during the handshake.
    socket.on('close', abandon).on('end', abandon).resume()
    upstream.on('error', fail)
    upstream.on('unexpected-response', (outgoing, answer) => {
      hasAnswered = true
      // ws destroys this connection later, so no other request may have taken it over by then.
      outgoing.shouldKeepAlive = false
      const lines = headerLines(endToEnd(answer.rawHeaders))
      socket.write(
        [
          `HTTP/1.1 ${answer.statusCode} ${answer.statusMessage}`,
          ...lines,
          'connection: close',
          '',
          '',
        ].join('\r\n'),
        'latin1',
      )
      answer.on('error', () => socket.destroy()).pipe(socket)
    })
    let answerHeaders: string[] = []
    upstream.on(
      'upgrade',
      (answer) => (answerHeaders = headerLines(endToEnd(answer.rawHeaders, HANDSHAKE))),
    )
    upstream.on('open', () => {
      hasAnswered = true
      // Compressing on loopback would only cost time.
      const server = new WebSocketServer({
        ...RELAYING,
        noServer: true,
        clientTracking: false,
        handleProtocols: () => upstream.protocol || false,
      })
      // Node read these as Latin-1, and ws writes them as UTF-8.
      const decoded = answerHeaders.map((line) => Buffer.from(line, 'latin1').toString())
      server.on('headers', (lines) => lines.push(...decoded))
      server.handleUpgrade(request, socket, head, (client) => {
        socket.off('close', abandon).off('end', abandon)
        join(client, upstream, isModelRequest(request.url) ? forwarding : null)
      })
    })
  } catch (error) {
    fail(error)
  }
}

function headerLines(rawHeaders: readonly string[]): string[] {
  return rawHeaders.flatMap((name, index) =>
    index % 2 === 0 ? `${name}: ${rawHeaders[index + 1]}` : [],
  )
}

function join(client: WebSocket, upstream: WebSocket, forwarding: Forwarding | null): void {
  const chain: Chain = { history: null }
  // Codex waits for each response before its next request, so one is open at a time.
  let open: { exchange: Exchange; isAccepted: boolean } | null = null

  relay(client, upstream, (frame) => {
    if (!forwarding) return frame
    const { settings, conversations } = forwarding
    const exchange = beginExchange(frame, { chain }, settings.rules, conversations)
    // Only a whole request can carry a refreshed catalog, and Codex sends one on a new socket.
    if (exchange.needsWholeRequest) {
      client.close(SERVICE_RESTART)
      return null
    }
    open = { exchange, isAccepted: false }
    return exchange.changed ? Buffer.concat(exchange.changed) : frame
  })

  relay(upstream, client, (frame) => {
    const type = open && EVENT_TYPE.exec(frame.toString('latin1', 0, EVENT_HEAD_BYTES))?.[1]
    if (!open || !type) return frame
    const { exchange } = open
    if (!open.isAccepted && type !== 'error' && type !== 'response.failed') exchange.accepted()
    open.isAccepted = true
    if (type === 'response.created') return frame
    open = null
    setImmediate(() => {
      exchange.finished(tokensIn(frame))
      forwarding?.onTraffic()
    })
    return frame
  })
}

/** `onText` sees each text message, and gives what to send in its place. */
function relay(from: WebSocket, to: WebSocket, onText: (frame: Buffer) => Buffer | null): void {
  let unsent = 0
  let isCut = false
  from.on('message', (data: RawData, isBinary) => {
    const frame = isBinary ? (data as Buffer) : onText(data as Buffer)
    if (frame === null) return
    unsent++
    to.send(frame, { binary: isBinary }, () => {
      if (--unsent === 0 && isCut) to.terminate()
      if (
        from.isPaused &&
        (to.bufferedAmount < HIGH_WATER_BYTES || to.readyState !== WebSocket.OPEN)
      )
        from.resume()
    })
    if (to.bufferedAmount >= HIGH_WATER_BYTES) from.pause()
  })
  from.on('ping', (data) => to.ping(data, undefined, () => undefined))
  from.on('pong', (data) => to.pong(data, undefined, () => undefined))
  // An error is always followed by a close.
  from.on('error', () => undefined)
  from.on('close', (code, reason) => {
    to.resume()
    isCut = code === CUT
    if (!isCut) to.close(code === NO_STATUS ? undefined : code, reason)
    // Unlike `close`, this drops what is still queued, which may be the end of a response.
    else if (unsent === 0) to.terminate()
  })
}
