/** Decides what becomes of the catalogs in one request, and keeps the books for it. */
import type { IncomingHttpHeaders } from 'node:http'
import { findCatalogs, removalsOf, type Block } from './blocks.ts'
import type { Conversations, Entry } from './conversations.ts'
import { identityOf } from './identity.ts'
import { lastValueOf, parseAt, spliced, type Splice } from './json-bytes.ts'
import type { CatalogRules } from './types.ts'
import type { Tokens } from './usage.ts'

const MAX_PINNED_BYTES = 512 * 1024
const BYTES_PER_TOKEN = 4

/** What a WebSocket has sent since its last whole request, which the server still holds. */
export interface Chain {
  key: string | null
  catalogs: number
  droppedBytes: number
}

export type Source = { readonly headers: IncomingHttpHeaders } | { readonly chain: Chain }

export interface Exchange {
  /** The very buffer that came in, when nothing has to change. */
  readonly body: Buffer
  /** This frame adds to a history that holds the catalog from before a refresh. */
  readonly needsWholeRequest?: boolean
  /** The upstream took the request. Until then it has set nothing. */
  accepted(): void
  finished(tokens: Tokens | null): void
}

export function beginExchange(
  json: Buffer,
  source: Source,
  rules: CatalogRules,
  conversations: Conversations,
): Exchange {
  try {
    return inspect(json, source, rules, conversations)
  } catch {
    // Whatever we cannot read goes on as it came.
    return { body: json, accepted: () => undefined, finished: () => undefined }
  }
}

function inspect(
  json: Buffer,
  source: Source,
  rules: CatalogRules,
  conversations: Conversations,
): Exchange {
  const chain = 'chain' in source ? source.chain : null
  const identity = identityOf(json, 'headers' in source ? source.headers : null)
  const blocks = identity ? findCatalogs(json) : []
  // Over HTTP, Codex always sends the whole history.
  const isWhole =
    !chain || typeof parseAt(json, lastValueOf(json, 'previous_response_id')) !== 'string'
  const isPrewarm = chain !== null && parseAt(json, lastValueOf(json, 'generate')) === false
  const earlier = isWhole ? 0 : chain.key === null ? Infinity : chain.catalogs
  const bytesOf = (block: Block | undefined): Buffer | null =>
    block && block.range[1] - block.range[0] <= MAX_PINNED_BYTES
      ? json.subarray(...block.range)
      : null

  const known = identity && conversations.find(identity.key)
  const isPinning = rules.refresh === 'per_session'
  const dropsAppended = isPinning && rules.dropsAppended
  const [first] = earlier === 0 && (blocks.length === 1 || dropsAppended) && isPinning ? blocks : []
  const pin = first && (known?.pinned ?? bytesOf(known?.wantsNewest ? blocks.at(-1) : first))
  const isReplaced = !!first && !!pin && !pin.equals(json.subarray(...first.range))
  const appended = blocks.slice(earlier === 0 ? 1 : 0).filter(({ place }) => place)
  const dropped = dropsAppended && (pin ?? known?.pinned) ? appended : []
  const splices: Splice[] = [
    ...(isReplaced ? [{ range: first.range, bytes: pin }] : []),
    ...removalsOf(json, dropped),
  ]
  const body = splices.length > 0 ? spliced(json, splices) : json

  const droppedBytes = dropped.reduce(
    (sum, { range }) => sum + range[1] - range[0],
    isWhole ? 0 : chain.droppedBytes,
  )
  if (chain)
    Object.assign(chain, {
      key: identity?.key ?? null,
      catalogs: earlier + blocks.length,
      droppedBytes,
    })

  const transport = chain ? 'websocket' : 'http'
  let entry: Entry | null = null
  return {
    body,
    needsWholeRequest: known?.wantsNewest === true && isPinning && earlier > 0,
    accepted() {
      entry = identity && conversations.touch(identity, transport)
      if (!isPrewarm) conversations.count(entry, 'requests')
      if (!entry) return
      if (blocks.length > 0)
        conversations.setCatalogs(entry, entry.pinned ?? pin ?? null, bytesOf(blocks.at(-1)))
      if (earlier === 0 && !isPrewarm) entry.wantsNewest = false
      conversations.count(entry, 'pinActed', Number(isReplaced))
      conversations.count(entry, 'droppedCatalogs', dropped.length)
      if (!isPrewarm)
        conversations.count(entry, 'savedTokens', Math.ceil(droppedBytes / BYTES_PER_TOKEN))
    },
    finished(tokens) {
      try {
        if (entry && isPrewarm && entry.usage.length === 0) conversations.notePrefix(entry, body)
        else if (entry && tokens && !isPrewarm)
          conversations.recordUsage(entry, tokens, body, isWhole)
      } catch {
        // A request that we cannot read goes without figures.
      }
    },
  }
}
