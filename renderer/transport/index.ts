import type { Bridge } from '../../main/api/protocol.ts'
import { connectSocket } from './socket.ts'

declare global {
  interface Window {
    /** Set by the preload script, so only in the desktop window. */
    readonly codexLayers?: Bridge
  }
}

/** `onLost` fires once, when `serve` goes away. The desktop window never loses its host. */
export function connect(onLost: () => void): Bridge {
  return window.codexLayers ?? connectSocket(onLost)
}
