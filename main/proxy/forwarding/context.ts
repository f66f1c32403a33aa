import type { Bodies } from './body.ts'
import type { Conversations } from '../conversations/conversations.ts'
import type { CatalogRules } from '../types.ts'
import type { Agents } from './upstream.ts'

/** What forwarding needs. The settings are read for each request, so a change applies at once. */
export interface Forwarding {
  readonly settings: { readonly upstream: URL | null; readonly rules: CatalogRules }
  readonly conversations: Conversations
  readonly agents: Agents
  readonly bodies: Bodies
  /** The figures have changed. */
  onTraffic(): void
}

export function isModelRequest(url = ''): boolean {
  return /\/responses\/?(\?|$)/.test(url)
}
