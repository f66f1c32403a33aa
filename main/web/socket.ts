import type { WebSocket } from 'ws'
import * as z from 'zod/mini'
import type { App } from '../api/protocol.ts'

const POLICY_VIOLATION = 1008

/** The name and input are the connection's to check. */
const callFrame = z.object({ id: z.int(), name: z.string(), input: z.optional(z.unknown()) })

/** Carries one tab's calls as `{id, name, input}`, and sends `{id, reply}` or `{announcement}`. */
export function serveSocket(socket: WebSocket, app: App): void {
  const send = (frame: object) => socket.send(JSON.stringify(frame))
  const connection = app.connect((announcement) => send({ announcement }))

  socket.on('message', (data: Buffer) => {
    const frame = parseFrame(data)
    if (!frame) return socket.close(POLICY_VIOLATION, 'Not a call')
    void connection.call(frame.name, frame.input).then((reply) => send({ id: frame.id, reply }))
  })
  // ws has already closed the socket with the matching code, as for a message past the limit.
  socket.on('error', () => {})
  socket.once('close', () => connection.close())
}

function parseFrame(data: Buffer) {
  try {
    return callFrame.parse(JSON.parse(data.toString()))
  } catch {
    return undefined
  }
}
