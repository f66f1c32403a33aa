import { existsSync } from 'node:fs'
import { Failure } from '../../platform/failure.ts'
import type { Outline } from '../../sessions/outline/outline.ts'
import type { SessionSummary } from '../../sessions/types.ts'
import type { Client } from '../client.ts'

export interface OpenSession {
  readonly summary: SessionSummary
  readonly outline: Outline
  /** For the text of each layer. */
  readonly tokensOf: (text: string) => number
}

/** The session as it is now. */
export async function openSession(id: string, client: Client): Promise<OpenSession> {
  const summary = await findAfresh(id, client)
  const reader = await client.services.sessionReader()
  const outline = await reader.outline(summary.path, client.closed)
  const tokensOf = await client.services.tokens.count(outline.layers.map(({ text }) => text))
  return { summary, outline, tokensOf }
}

/** Waits for the index only if the session is new, or Codex has archived or compressed it since. */
export async function findSession(id: string, client: Client): Promise<SessionSummary> {
  try {
    const summary = (await client.services.sessions()).find(id)
    if (summary.id === id && existsSync(summary.path)) return summary
  } catch (error) {
    if (!(error instanceof Failure)) throw error
  }
  return findAfresh(id, client)
}

async function findAfresh(id: string, client: Client): Promise<SessionSummary> {
  const index = await client.services.sessions()
  await index.update(() => undefined, client.closed)
  return index.find(id)
}
