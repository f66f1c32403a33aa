import type { FeatureFlag } from '../codex/dry-run.ts'
import type { TomlTable } from '../platform/toml.ts'
import type { Origin, Sent } from './types.ts'

export interface MeasuredLayer extends Sent {
  readonly id: string
}

/** A config layer that Codex uses besides the user's own files, cut down to the prompt's keys. */
export interface OtherLayer extends Origin {
  readonly table: TomlTable
}

/** One prompt as Codex built it. This is what the cache holds, so it has no secret in it. */
export interface Measurement {
  readonly codex: { readonly path: string; readonly version: string }
  readonly measuredAt: number
  readonly layers: readonly MeasuredLayer[]
  readonly model: {
    readonly slug: string
    readonly windowTokens: number
    /** Neither its row nor the config gives one, so `windowTokens` is a guess. */
    readonly hasNoWindow?: boolean
    readonly isInCatalog: boolean
    readonly usesApps: boolean
    readonly usesPlugins: boolean
  }
  readonly models: readonly { readonly slug: string; readonly name: string }[]
  /** Lowest first. */
  readonly otherLayers: readonly OtherLayer[]
  readonly features: readonly FeatureFlag[]
  readonly mcpServers: readonly string[]
  /** An AGENTS.md that Codex would have sent, had it any text. */
  readonly emptyAgentsFile: string | null
  /** The base prompt was not shown, and the catalog has only a template for it. */
  readonly isBaseTemplate: boolean
  /** Layers that are sent, but whose true text this measurement could not get, and why. */
  readonly withheld: { readonly ids: readonly string[]; readonly reason: string } | null
  readonly dryRunFailure: string | null
  readonly notes: readonly string[]
}
