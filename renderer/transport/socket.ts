import type { Announcement, Bridge, Reply } from '../../main/api/protocol.ts'

type Frame = { id: number; reply: Reply } | { announcement: Announcement }

const DISCONNECTED: Reply = {
  ok: false,
  error: {
    code: 'disconnected',
    message: 'The connection to codex-layers was lost. Start it again and open the URL it prints.',
  },
}

export function connectSocket(onLost: () => void): Bridge {
  // Relative to the page, whose path holds the token.
  const socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'))
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve))
  const pending = new Map<number, (reply: Reply) => void>()
  const listeners = new Set<(announcement: Announcement) => void>()
  let lastId = 0

  socket.addEventListener('message', ({ data }: MessageEvent<string>) => {
    const frame = JSON.parse(data) as Frame
    if ('announcement' in frame) {
      for (const listener of listeners) listener(frame.announcement)
    } else {
      pending.get(frame.id)?.(frame.reply)
      pending.delete(frame.id)
    }
  })
  socket.addEventListener('close', () => {
    for (const settle of pending.values()) settle(DISCONNECTED)
    pending.clear()
    onLost()
  })

  return {
    call(name, input) {
      if (socket.readyState === WebSocket.CLOSED) return Promise.resolve(DISCONNECTED)
      const id = ++lastId
      const frame = JSON.stringify({ id, name, input })
      void opened.then(() => socket.send(frame))
      return new Promise((resolve) => pending.set(id, resolve))
    },
    listen(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
  }
}
