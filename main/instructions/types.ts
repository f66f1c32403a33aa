/** What the editors for custom layers and base prompt variants show. */
import type { Origin, Size } from '../stack/types.ts'

/** What a person writes, for a layer or a variant. */
export interface Writing {
  readonly title: string
  readonly body: string
}

export interface Layer extends Writing {
  readonly id: string
  readonly enabled: boolean
}

export interface WeighedLayer extends Layer, Size {
  /** Of its title and body. A save names the one that it started from. */
  readonly revision: string
}

export interface Limits {
  readonly layers: number
  readonly titleLength: number
  readonly bodyBytes: number
  readonly joinedBytes: number
}

export type DriftKind =
  | 'journal-present'
  | 'store-missing'
  | 'store-damaged'
  | 'value-edited'
  | 'value-deleted'
  | 'marker-reshaped'

/** How the saved layers stand to `developer_instructions` in config.toml. */
export type Sync =
  | { readonly state: 'in-step' }
  /** Someone else's text, which may be imported. Nothing can be saved until it is, or is gone. */
  | { readonly state: 'foreign'; readonly text: string }
  /** Every kind but `marker-reshaped` blocks saving until it is repaired. */
  | {
      readonly state: 'drift'
      readonly kind: DriftKind
      readonly title: string
      readonly explanation: string
    }
  /** A file cannot be read at all. */
  | { readonly state: 'unreadable'; readonly explanation: string }

export interface Layers {
  readonly layers: readonly WeighedLayer[]
  /** The enabled layers in order, with a blank line between each two. */
  readonly joined: Size & { readonly text: string }
  readonly limits: Limits
  readonly sync: Sync
  readonly storePath: string
}

export interface Preset extends Writing {
  readonly id: string
  readonly summary: string
  /** The approach that it draws on. */
  readonly source: string
}

export type RepairChoice = 'keep-config' | 'keep-layers' | 'keep-both' | 'recover'

export interface RepairOption {
  readonly choice: RepairChoice
  readonly title: string
  readonly explanation: string
  readonly diff: string
}

export interface Repair {
  readonly sync: Sync
  /** The two texts, where both exist and differ. */
  readonly sides: { readonly config: string; readonly layers: string } | null
  /** Empty when there is nothing to repair, or `refusal` says why it cannot be done. */
  readonly options: readonly RepairOption[]
  readonly refusal: string | null
  /** Binds a confirmation to the files as they were previewed. */
  readonly hash: string
}

export interface LayerImport extends Writing {
  /** More than one when the text is too long for a single layer. */
  readonly layerCount: number
  readonly bodyBytes: number
  readonly diff: string
  readonly hash: string
}

export interface Variant extends Writing, Size {
  readonly id: string
  readonly path: string
  readonly revision: string
  /** What Codex sends: the file, heading included, trimmed. `bytes` and `tokens` are of this. */
  readonly sentText: string
  readonly bodyBytes: number
  /** Set when it was started from Codex's own prompt. */
  readonly startedFrom: { readonly model: string; readonly codexVersion: string } | null
  /** Why it cannot be read or used. */
  readonly problem: string | null
}

/** Where `model_instructions_file` in config.toml points. */
export type BaseChoice =
  | { readonly kind: 'default' }
  | { readonly kind: 'variant'; readonly id: string }
  /** At a variant that is gone, so Codex does not start. Any other choice mends it. */
  | { readonly kind: 'missing'; readonly path: string }
  /** At someone else's file. It is never retargeted, only imported. */
  | { readonly kind: 'foreign'; readonly path: string }
  | { readonly kind: 'unreadable'; readonly explanation: string }

export interface Bases {
  readonly choice: BaseChoice
  /** In the order of their titles. */
  readonly variants: readonly Variant[]
  /** What the row's switch turns to: the variant used last, or the only one. Null: ask. */
  readonly switchesTo: string | null
  readonly limits: Pick<Limits, 'titleLength' | 'bodyBytes'>
}

/** The base prompt that Codex sends when nothing replaces it. */
export interface OwnBase extends Size {
  readonly model: string
  readonly codexVersion: string
  readonly text: string
}

/** Codex's own prompt then and now, for a variant that was started from it. */
export interface BaseUpdate {
  readonly then: Pick<OwnBase, 'model' | 'codexVersion' | 'text'>
  readonly now: OwnBase
}

export interface BaseImport extends Writing {
  readonly sourcePath: string
  /** Exactly the file that will be installed. */
  readonly serialized: string
  readonly bodyBytes: number
  readonly serializedBytes: number
  /** Of the text and the title. */
  readonly hash: string
}

/** A config that replaces one of the two keys, so that the user's own text does not arrive. */
export interface Replacement extends Origin {
  readonly key: 'developer_instructions' | 'model_instructions_file'
  /** False for a profile other than the chosen one. */
  readonly appliesNow: boolean
}

export type WarningKind =
  | 'identity'
  | 'identity-korean'
  | 'tool-name'
  | 'placeholder'
  | 'environment-fact'
  | 'credential'
  | 'override'

export interface Warning {
  readonly kind: WarningKind
  /** UTF-16 offsets into the text that was checked. */
  readonly from: number
  readonly to: number
  /** Never holds a credential. */
  readonly message: string
}

export interface Check extends Size {
  readonly warnings: readonly Warning[]
  /** Why this could not be saved: a limit, or a control character (with its place). */
  readonly fault: { readonly message: string; readonly at: number | null } | null
}

/** Unsaved text, kept on disk so that it outlives a crash. */
export interface Draft extends Writing {
  readonly kind: 'layer' | 'variant'
  /** The layer's or variant's id; for a new one, any key that starts with `new`. */
  readonly key: string
  /** The revision that the edit started from; null for a new one. */
  readonly revision: string | null
  /** For a new variant: the model whose own prompt it started from. */
  readonly fromModel: string | null
}
