import type { WebSocket } from 'ws'
import * as z from 'zod/mini'
import type { App } from '../api/protocol.ts'
import { Failure } from '../platform/failure.ts'
import { parseJson } from '../platform/json.ts'

const POLICY_VIOLATION = 1008
/** Checking a call keeps a record of each wrong value. */
const MAX_VALUES = 100_000

/** The name and input are the connection's to check. */
const callFrame = z.object({ id: z.int(), name: z.string(), input: z.optional(z.unknown()) })

/** Carries one tab's calls as `{id, name, input}`, and sends `{id, reply}` or `{announcement}`. */
export function serveSocket(socket: WebSocket, app: App): void {
  const send = (frame: object) => socket.send(JSON.stringify(frame))
  const connection = app.connect((announcement) => send({ announcement }), 'page')

  socket.on('message', (data: Buffer) => {
    const frame = parseFrame(data)
    if (typeof frame === 'string') return socket.close(POLICY_VIOLATION, frame)
    void connection.call(frame.name, frame.input).then((reply) => send({ id: frame.id, reply }))
  })
  // ws has already closed the socket with the matching code, as for a message past the limit.
  socket.on('error', () => {})
  socket.once('close', () => connection.close())
}

/** A string says why it is refused. */
function parseFrame(data: Buffer) {
  try {
    return callFrame.parse(parseJson(data.toString(), 'The message', MAX_VALUES))
  } catch (error) {
    return error instanceof Failure ? error.message : 'Not a call'
  }
}
