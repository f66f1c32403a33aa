import type { Conversation, Usage } from '../../main/api/types.ts'
import { baseName } from '../shared/format.ts'

export interface Listed {
  readonly conversation: Conversation
  readonly isNested: boolean
}

/** Threads by their latest activity, each with its windows, newest first, and then its sub-agents. */
export function inFamilies(conversations: readonly Conversation[]): Listed[] {
  const parents = new Map(conversations.map((one) => [one.threadId, one.parentThreadId]))
  const rootOf = (threadId: string) => {
    // A set, since the ids come from a client and might name each other.
    const line = new Set([threadId])
    for (const id of line) {
      const parent = parents.get(id)
      if (parent && parents.has(parent)) line.add(parent)
    }
    return [...line].at(-1)
  }
  return [...Map.groupBy(conversations, ({ threadId }) => rootOf(threadId))].flatMap(
    ([root, family]) =>
      family
        .map((conversation) => ({ conversation, isNested: conversation.threadId !== root }))
        .sort((a, b) => Number(a.isNested) - Number(b.isNested)),
  )
}

export function nameOf({ parentThreadId, folder }: Conversation): string {
  if (parentThreadId !== null) return 'Sub-agent'
  return folder ? baseName(folder) : 'Conversation'
}

export function totalsOf(usage: readonly Usage[]): { input: number; cached: number } {
  return {
    input: usage.reduce((sum, { inputTokens }) => sum + inputTokens, 0),
    cached: usage.reduce((sum, { cachedTokens }) => sum + cachedTokens, 0),
  }
}

export function formatTime(epochMs: number): string {
  return new Date(epochMs).toLocaleTimeString()
}
