/** What the Proxy view and the `proxy` command show. */

export type CatalogRefresh = 'per_session' | 'per_turn'

export interface CatalogRules {
  readonly refresh: CatalogRefresh
  /** Leave out the catalogs that Codex appends when a skill changes. */
  readonly dropsAppended: boolean
}

/** One answered request. Prewarms are not among them. */
export interface Usage {
  readonly at: number
  readonly inputTokens: number
  readonly cachedTokens: number
  /**
   * Set when far less was cached than the request before had sent. `layer` is Codex's label for
   * the first layer that changed, or `model`; null is "cause unknown".
   */
  readonly cacheDrop: { readonly layer: string | null } | null
}

export interface Counts {
  readonly requests: number
  /** Requests whose catalog was replaced by the pinned one. */
  readonly pinActed: number
  readonly droppedCatalogs: number
  /** Summed over requests, at Codex's own four bytes a token. */
  readonly savedTokens: number
}

/** A thread between two compactions. */
export interface Conversation extends Counts {
  readonly key: string
  readonly threadId: string
  /** Rises with each compaction. */
  readonly window: number
  readonly parentThreadId: string | null
  readonly model: string | null
  /** The folder that Codex works in. */
  readonly folder: string | null
  readonly transport: 'http' | 'websocket'
  readonly lastAt: number
  /** Null when nothing is pinned. */
  readonly pinnedBytes: number | null
  /** Codex has sent a catalog that differs from the pinned one. */
  readonly hasNewerCatalog: boolean
  /** The latest, oldest first. */
  readonly usage: readonly Usage[]
}

export interface Catalogs {
  readonly pinned: string | null
  /** The last one that Codex sent. */
  readonly current: string | null
}

export interface Traffic extends Counts {
  /** Most recently active first, and at most 200. */
  readonly conversations: readonly Conversation[]
  readonly conversationCount: number
}

export type ProxyState =
  | { readonly kind: 'off'; readonly problem: string | null }
  | { readonly kind: 'running'; readonly since: number }
  /** Another process of ours holds the port: `codex-layers proxy`, or the watcher's stand-in. */
  | { readonly kind: 'elsewhere'; readonly pid: number }

export interface ProxyStatus {
  readonly state: ProxyState
  readonly url: string
  readonly port: number
  /** Where requests go; null follows the login. */
  readonly upstream: string | null
  /** `openai_base_url` in config.toml points at us. */
  readonly isConnected: boolean
  /** Why connecting would not route Codex, such as another `model_provider`. */
  readonly notRouted: string | null
  /** With `problem` set, `refresh` could not be read and the proxy does not start. */
  readonly rules: CatalogRules & { readonly path: string; readonly problem: string | null }
  /** Active in the last ten minutes: they keep our URL even after a disconnect. */
  readonly liveConversations: number
}
