import type { Conversations } from './conversations.ts'
import type { CatalogRules } from './types.ts'
import type { Agents } from './upstream.ts'

/** Compressed or not. A full context window with images is some tens of megabytes. */
export const MAX_BODY_BYTES = 128 * 1024 * 1024

/** What forwarding needs. The settings are read for each request, so a change applies at once. */
export interface Forwarding {
  readonly settings: { readonly upstream: URL | null; readonly rules: CatalogRules }
  readonly conversations: Conversations
  readonly agents: Agents
  /** The figures have changed. */
  onTraffic(): void
}

export function isModelRequest(url = ''): boolean {
  return /\/responses\/?(\?|$)/.test(url)
}
