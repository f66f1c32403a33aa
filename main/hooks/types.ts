/** What the Hooks view and the `hooks` command show. */

/** Codex's own words, and `hidden` for the hooks of a project that it does not trust. */
export type HookTrust = 'trusted' | 'managed' | 'untrusted' | 'modified' | 'hidden'

export type SkipReason = 'untrusted' | 'modified' | 'hidden' | 'disabled' | 'feature-off'

export interface Hook {
  /** What Codex records its trust under: file, event, group and handler. */
  readonly key: string
  /** As config files spell it, such as `SessionStart`. */
  readonly event: string
  readonly matcher: string | null
  /** The command, or the kind of handler. A credential in it is hidden. */
  readonly action: string
  readonly isAsync: boolean
  readonly timeoutSeconds: number
  /** In Codex's own count of about four bytes a token. Null is no limit. */
  readonly contextLimitTokens: number | null
  readonly isContextLimitSet: boolean
  /** `user`, `project`, `plugin`, `system` or another of Codex's names. */
  readonly source: string
  readonly path: string
  readonly plugin: string | null
  readonly trust: HookTrust
  /** The hash that Codex would record as trusted. */
  readonly hash: string
  /** Why Codex does not run it; null when it does. */
  readonly skipped: {
    readonly reason: SkipReason
    readonly label: string
    readonly cause: string
    readonly remedy: string
  } | null
}

export interface Hooks {
  /** As Codex lists them. */
  readonly hooks: readonly Hook[]
  /** Those that Codex would list too, if it trusted the project. */
  readonly hiddenHooks: readonly Hook[]
  /** Files and handlers that Codex could not use, in its own words. */
  readonly problems: readonly { readonly path: string | null; readonly message: string }[]
  /** Absolute; null with no project. */
  readonly projectRoot: string | null
  readonly codexVersion: string
}
