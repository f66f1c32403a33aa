import { contextBridge, ipcRenderer } from 'electron'
import type { Announcement, Bridge, Reply } from '../main/api/protocol.ts'
import { channels } from '../main/desktop/channels.ts'

/** The contract's keys, filled in by the build. */
declare const CALL_NAMES: readonly string[]

const bridge: Bridge = {
  async call(name, input) {
    if (CALL_NAMES.includes(name)) {
      return (await ipcRenderer.invoke(channels.call, name, input)) as Reply
    }
    return { ok: false, error: { code: 'unknown-call', message: 'There is no such call.' } }
  },
  listen(listener) {
    // The event stays here: it would hand ipcRenderer to the page.
    const forward = (_event: unknown, announcement: Announcement) => listener(announcement)
    ipcRenderer.on(channels.announce, forward)
    return () => void ipcRenderer.off(channels.announce, forward)
  },
}

ipcRenderer.send(channels.connect)
contextBridge.exposeInMainWorld('codexLayers', bridge)
