import type { IncomingHttpHeaders } from 'node:http'
import { parseAt, rootField } from './json-bytes.ts'

const MAX_ID_LENGTH = 128

export interface Identity {
  /** Thread and window. Never the session id or cache key, which sub-agents share with their root. */
  readonly key: string
  readonly threadId: string
  readonly window: number
  readonly parentThreadId: string | null
}

/** On a WebSocket the handshake's headers go stale, so each frame has to speak for itself. */
export function identityOf(json: Buffer, headers: IncomingHttpHeaders | null): Identity | null {
  const fields = headers?.['thread-id'] ? headers : metadataOf(json)
  const read = (name: string): string | null => {
    const value = fields[name]
    return typeof value === 'string' && value !== '' && value.length <= MAX_ID_LENGTH ? value : null
  }
  const threadId = read('thread-id') ?? read('thread_id')
  if (threadId === null) return null
  const window = Number(/:(\d{1,9})$/.exec(read('x-codex-window-id') ?? '')?.[1] ?? 0)
  return {
    key: `${threadId}:${window}`,
    threadId,
    window,
    parentThreadId: read('x-codex-parent-thread-id'),
  }
}

function metadataOf(json: Buffer): Record<string, unknown> {
  return Object(parseAt(json, rootField(json, 'client_metadata'))) as Record<string, unknown>
}
