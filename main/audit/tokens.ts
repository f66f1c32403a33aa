import { ownTurn } from '../platform/turns.ts'
import type { TokenCounter } from '../platform/tokens/tokens.ts'
import { textKey, type AuditResult } from './audit.ts'
import type { Audit, ChainFile } from './types.ts'

/** Small enough that a cancel, or another view's count, does not wait long. */
const BATCH_SIZE = 100

export async function withTokens(
  { audit, texts }: AuditResult,
  counter: TokenCounter,
  signal: AbortSignal,
): Promise<Audit> {
  const counts = new Map<string, number>()
  const waiting = [...texts]
  while (waiting.length > 0) {
    // Counts that are cached come at once, and would all be looked up in one turn.
    await ownTurn()
    const batch = waiting.splice(-BATCH_SIZE)
    const tokensOf = await counter.count(batch.map(([, text]) => text))
    signal.throwIfAborted()
    for (const [key, text] of batch) counts.set(key, tokensOf(text))
  }
  const fill = (file: ChainFile): ChainFile => ({
    ...file,
    tokens: counts.get(textKey(file)) ?? null,
  })
  return {
    ...audit,
    global: audit.global && fill(audit.global),
    folders: audit.folders.map((folder) => ({ ...folder, files: folder.files.map(fill) })),
  }
}
