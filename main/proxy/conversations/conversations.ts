import type { Identity } from './identity.ts'
import { textOf } from './json-bytes.ts'
import { firstChange, prefixOf, type Prefix } from './prefix.ts'
import type { Catalogs, Conversation, Counts, Traffic, Usage } from '../types.ts'
import type { Tokens } from './usage.ts'

export interface Bounds {
  readonly conversations: number
  readonly catalogBytes: number
  readonly idleMs: number
}

const BOUNDS: Bounds = {
  conversations: 2048,
  catalogBytes: 32 * 1024 * 1024,
  idleMs: 4 * 60 * 60 * 1000,
}
const KEPT_USAGE = 100
const LISTED_CONVERSATIONS = 200
/** The server caches in steps and nothing under 1,024 tokens, so small gaps mean nothing. */
const LEAST_DROP_TOKENS = 2048

type Tally = { -readonly [Name in keyof Counts]: number }

const noCounts = (): Tally => ({ requests: 0, pinActed: 0, droppedCatalogs: 0, savedTokens: 0 })

/** What is remembered of one conversation, in memory only. Catalogs are as JSON spells them. */
export interface Entry {
  readonly identity: Identity
  readonly counts: Tally
  readonly usage: Usage[]
  transport: Conversation['transport']
  lastAt: number
  pinned: Buffer | null
  /** Null while it equals the pinned one. */
  current: Buffer | null
  /** After a refresh, the newest catalog of the next request is pinned, and not its first. */
  wantsNewest: boolean
  prefix: Prefix | null
}

export class Conversations {
  readonly totals = noCounts()
  /** Least recently used first. */
  readonly #entries = new Map<string, Entry>()
  /** The most recently used, in the same order. Only they keep a chart. */
  readonly #listed = new Set<Entry>()
  readonly #now: () => number
  readonly #bounds: Bounds
  #catalogBytes = 0

  constructor(now: () => number = Date.now, bounds = BOUNDS) {
    this.#now = now
    this.#bounds = bounds
  }

  find(key: string): Entry | undefined {
    this.#evict()
    return this.#entries.get(key)
  }

  /** Marks a conversation as active, and starts it if it is new. */
  touch(identity: Identity, transport: Entry['transport']): Entry {
    const fresh = (): Entry => ({
      identity,
      transport,
      counts: noCounts(),
      usage: [],
      lastAt: 0,
      pinned: null,
      current: null,
      wantsNewest: false,
      prefix: null,
    })
    const entry = this.find(identity.key) ?? fresh()
    this.#entries.delete(identity.key)
    this.#entries.set(identity.key, Object.assign(entry, { transport, lastAt: this.#now() }))
    this.#list(entry)
    this.#evict()
    return entry
  }

  /** Takes copies, since a slice would keep its whole request alive. */
  setCatalogs(entry: Entry, pinned: Buffer | null, current: Buffer | null): void {
    const own = (bytes: Buffer | null, held: Buffer | null): Buffer | null => {
      if (bytes === null || held?.equals(bytes)) return bytes && held
      return Buffer.from(new Uint8Array(bytes).buffer)
    }
    this.#catalogBytes -= bytesOf(entry)
    const isSame = current !== null && pinned?.equals(current)
    Object.assign(entry, {
      pinned: own(pinned, entry.pinned),
      current: isSame ? null : own(current, entry.current),
    })
    this.#catalogBytes += bytesOf(entry)
    this.#evict()
  }

  count(entry: Entry | null, name: keyof Counts, by = 1): void {
    this.totals[name] += by
    if (entry) entry.counts[name] += by
  }

  /** The request is read only when it is the first, or when the cache has dropped. */
  recordUsage(entry: Entry, tokens: Tokens, request: () => Buffer, isWhole: boolean): void {
    const expected = Math.min(entry.usage.at(-1)?.inputTokens ?? 0, tokens.inputTokens)
    const hasDropped = expected - tokens.cachedTokens >= Math.max(LEAST_DROP_TOKENS, expected / 10)
    const before = entry.prefix
    if (entry.usage.length === 0) this.notePrefix(entry, request())
    else if (hasDropped && isWhole) entry.prefix = prefixOf(request())
    const layer = hasDropped && before && entry.prefix ? firstChange(before, entry.prefix) : null
    entry.usage.push({ at: this.#now(), ...tokens, cacheDrop: hasDropped ? { layer } : null })
    if (entry.usage.length > KEPT_USAGE) entry.usage.shift()
  }

  /** On a WebSocket, the first layers may come in a prewarm and the rest in the first turn. */
  notePrefix(entry: Entry, request: Buffer): void {
    const prefix = prefixOf(request)
    entry.prefix = {
      ...prefix,
      layers: new Map([...(entry.prefix?.layers ?? []), ...prefix.layers]),
    }
  }

  refresh(key: string): void {
    const entry = this.find(key)
    if (!entry) return
    this.setCatalogs(entry, null, entry.current ?? entry.pinned)
    entry.wantsNewest = true
  }

  catalogsOf(key: string): Catalogs {
    const { pinned = null, current = null } = this.find(key) ?? {}
    const newest = current ?? pinned
    return { pinned: pinned && textOf(pinned), current: newest && textOf(newest) }
  }

  activeWithin(ms: number): number {
    const threads = [...this.#entries.values()].filter(({ lastAt }) => this.#now() - lastAt < ms)
    return new Set(threads.map(({ identity }) => identity.threadId)).size
  }

  traffic(): Traffic {
    this.#evict()
    const newest = [...this.#listed].reverse()
    // After a compaction the folder comes too late in the request to be read, but it is the same.
    const folders = new Map(
      newest.flatMap(({ identity, prefix }) =>
        prefix?.folder ? [[identity.threadId, prefix.folder] as const] : [],
      ),
    )
    return {
      ...this.totals,
      conversationCount: this.#entries.size,
      conversations: newest.map(
        ({ identity, counts, usage, transport, lastAt, pinned, current, prefix }) => ({
          ...identity,
          ...counts,
          model: prefix?.model ?? null,
          folder: prefix?.folder ?? folders.get(identity.threadId) ?? null,
          transport,
          lastAt,
          pinnedBytes: pinned?.length ?? null,
          hasNewerCatalog: pinned !== null && current !== null,
          usage,
        }),
      ),
    }
  }

  #list(entry: Entry): void {
    this.#listed.delete(entry)
    const [oldest] = this.#listed.add(entry)
    if (!oldest || this.#listed.size <= LISTED_CONVERSATIONS) return
    this.#listed.delete(oldest)
    // The last point stays, since a cache drop is measured against it.
    oldest.usage.splice(0, oldest.usage.length - 1)
  }

  #evict(): void {
    const { conversations, catalogBytes, idleMs } = this.#bounds
    for (const [key, entry] of this.#entries) {
      const isOver = this.#entries.size > conversations || this.#catalogBytes > catalogBytes
      if (!isOver && this.#now() - entry.lastAt < idleMs) return
      this.#entries.delete(key)
      this.#listed.delete(entry)
      this.#catalogBytes -= bytesOf(entry)
    }
  }
}

function bytesOf({ pinned, current }: Entry): number {
  return (pinned?.length ?? 0) + (current?.length ?? 0)
}
