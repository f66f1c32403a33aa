/** Decides what becomes of the catalogs in one request, and keeps the books for it. */
import type { IncomingHttpHeaders } from 'node:http'
import { findCatalogs, removalsOf, type Block } from './blocks.ts'
import type { Conversations, Entry } from './conversations.ts'
import { identityOf } from './identity.ts'
import { parseAt, rootField, rootOf, spliced, textOf, type Splice } from './json-bytes.ts'
import type { CatalogRules } from '../types.ts'
import type { Tokens } from './usage.ts'

const MAX_PINNED_BYTES = 512 * 1024
/** JSON spells a byte in at most six, as in `\u0000`. */
const MAX_SPELLED_BYTES = 6 * MAX_PINNED_BYTES
const BYTES_PER_TOKEN = 4

/** What the server holds already, and an incremental frame adds to. */
interface History {
  readonly catalogs: number
  readonly droppedBytes: number
}

const NO_HISTORY: History = { catalogs: 0, droppedBytes: 0 }

/** One for each WebSocket. Its history is null while we do not know it. */
export interface Chain {
  history: History | null
}

export type Source = { readonly headers: IncomingHttpHeaders } | { readonly chain: Chain }

export interface Exchange {
  /** The pieces to send instead; null when nothing has to change. */
  readonly changed: readonly Buffer[] | null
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
    if ('chain' in source) source.chain.history = null
    return { changed: null, accepted: () => undefined, finished: () => undefined }
  }
}

function inspect(
  json: Buffer,
  source: Source,
  rules: CatalogRules,
  conversations: Conversations,
): Exchange {
  rootOf(json)
  const chain = 'chain' in source ? source.chain : null
  const identity = identityOf(json, 'headers' in source ? source.headers : null)
  const blocks = identity ? findCatalogs(json) : []
  // Over HTTP, Codex always sends the whole history.
  const isWhole =
    !chain || typeof parseAt(json, rootField(json, 'previous_response_id')) !== 'string'
  const isPrewarm = chain !== null && parseAt(json, rootField(json, 'generate')) === false
  const history = isWhole ? NO_HISTORY : chain.history
  const isOpening = history?.catalogs === 0

  const { pinned = null, wantsNewest = false } =
    (identity && conversations.find(identity.key)) ?? {}
  const isPinning = rules.refresh === 'per_session'
  const dropsAppended = isPinning && rules.dropsAppended
  const [first] = isPinning && isOpening && (blocks.length === 1 || dropsAppended) ? blocks : []
  const pin = pinned ?? keepable(json, first && wantsNewest ? blocks.at(-1) : first)
  const isReplaced = !!first && !!pin && !pin.equals(json.subarray(...first.range))
  const dropped =
    dropsAppended && pin && history
      ? blocks.slice(isOpening ? 1 : 0).filter(({ place }) => place)
      : []
  const splices: Splice[] = [
    ...(isReplaced ? [{ range: first.range, bytes: pin }] : []),
    ...removalsOf(json, dropped),
  ]
  const changed = splices.length > 0 ? spliced(json, splices) : null
  const newest = keepable(json, blocks.at(-1))
  const droppedBytes = dropped.reduce(
    (sum, { range }) => sum + range[1] - range[0],
    history?.droppedBytes ?? 0,
  )

  let entry: Entry | null = null
  return {
    changed,
    needsWholeRequest: wantsNewest && isPinning && !isOpening,
    accepted() {
      if (chain)
        chain.history = identity &&
          history && { catalogs: history.catalogs + blocks.length, droppedBytes }
      entry = identity && conversations.touch(identity, chain ? 'websocket' : 'http')
      if (!isPrewarm) conversations.count(entry, 'requests')
      if (!entry) return
      // A refresh, or another request's pin, may have come while this one was on its way.
      const isCurrent = entry.wantsNewest === wantsNewest
      const toPin = isPinning ? (entry.pinned ?? (isCurrent ? pin : null)) : null
      if (blocks.length > 0) conversations.setCatalogs(entry, toPin, newest)
      if (isCurrent && isOpening && !isPrewarm) entry.wantsNewest = false
      conversations.count(entry, 'pinActed', Number(isReplaced))
      conversations.count(entry, 'droppedCatalogs', dropped.length)
      if (!isPrewarm)
        conversations.count(entry, 'savedTokens', Math.ceil(droppedBytes / BYTES_PER_TOKEN))
    },
    finished(tokens) {
      const sent = (): Buffer => (changed ? Buffer.concat(changed) : json)
      try {
        if (entry && isPrewarm && entry.usage.length === 0) conversations.notePrefix(entry, sent())
        else if (entry && tokens && !isPrewarm)
          conversations.recordUsage(entry, tokens, sent, isWhole)
      } catch {
        // A request that we cannot read goes without figures.
      }
    },
  }
}

/** The limit is on the catalog's own text, which is shorter than its spelling in JSON. */
function keepable(json: Buffer, block: Block | undefined): Buffer | null {
  const bytes = block && json.subarray(...block.range)
  if (!bytes || bytes.length > MAX_SPELLED_BYTES) return null
  return bytes.length <= MAX_PINNED_BYTES || Buffer.byteLength(textOf(bytes)) <= MAX_PINNED_BYTES
    ? bytes
    : null
}
