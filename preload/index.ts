import { contextBridge, ipcRenderer } from 'electron'
import type { Announcement, Bridge, Reply } from '../main/api/protocol.ts'
import { channels } from '../main/desktop/channels.ts'

/** The contract's keys, filled in by the build. */
declare const CALL_NAMES: readonly string[]

const UNKNOWN: Reply = {
  ok: false,
  error: { code: 'unknown-call', message: 'There is no such call.' },
}

async function callForJson(name: string, input: unknown): Promise<string> {
  if (!CALL_NAMES.includes(name)) return JSON.stringify(UNKNOWN)
  return (await ipcRenderer.invoke(channels.call, name, input)) as string
}

function listen(listener: (announcement: Announcement) => void): () => void {
  // The event stays here: it would hand ipcRenderer to the page.
  const forward = (_event: unknown, announcement: Announcement) => listener(announcement)
  ipcRenderer.on(channels.announce, forward)
  return () => void ipcRenderer.off(channels.announce, forward)
}

/** Runs in the page. Parsing a large reply there is far quicker than copying it across as objects. */
function expose(ask: typeof callForJson, listen: Bridge['listen']): void {
  const call: Bridge['call'] = async (name, input) => JSON.parse(await ask(name, input)) as Reply
  Object.defineProperty(globalThis, 'codexLayers', { value: Object.freeze({ call, listen }) })
}

ipcRenderer.send(channels.connect)
contextBridge.executeInMainWorld({ func: expose, args: [callForJson, listen] })
