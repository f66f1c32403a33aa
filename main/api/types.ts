/** Everything the renderer may import: the contract's types, and no code. */
import type { History } from '../changes/history.ts'
import type { Writer } from '../changes/writer.ts'
import type {
  BaseImport,
  Bases,
  BaseUpdate,
  Check,
  Draft,
  LayerImport,
  Layers,
  OwnBase,
  Preset,
  Repair,
  Replacement,
} from '../instructions/types.ts'
import type { DamageNotice } from '../platform/storage/set-aside.ts'
import type { AuditOutputs } from './calls/audit.ts'
import type { SkillsOutputs } from './calls/skills.ts'
import type { ProxyOutputs } from './calls/proxy.ts'
import type { ProvenanceOutputs } from './calls/provenance.ts'
import type { SeenOutputs } from './calls/seen.ts'
import type { SessionsOutputs } from './calls/sessions.ts'
import type { SetupsOutputs } from './calls/setups.ts'
import type { PaletteOutputs } from './calls/palette.ts'
import type { TrimOutputs } from './calls/trim.ts'
import type { PromptChanged, Written } from './calls/written.ts'
import type { HooksOutputs } from './calls/hooks.ts'
import type { InstallationOutputs } from './calls/installation.ts'
import type { Piece } from './protocol.ts'
import type { Difference, FeatureList, Problem, Stack, Target } from '../stack/types.ts'

export type * from './calls/audit.ts'
export type * from './calls/skills.ts'
export type * from './calls/hooks.ts'
export type * from './calls/installation.ts'
export type * from './calls/proxy.ts'
export type * from './calls/provenance.ts'
export type * from './calls/seen.ts'
export type * from './calls/sessions.ts'
export type * from './calls/setups.ts'
export type * from './calls/trim.ts'
export type * from './calls/palette.ts'
export type * from './calls/written.ts'
export type * from '../instructions/types.ts'
export type * from '../stack/types.ts'
export type { CallName, Input } from './contract.ts'
export type * from './protocol.ts'

type Result<Method extends (...args: never[]) => unknown> = Awaited<ReturnType<Method>>

export interface Settings {
  readonly codexPath: string | null
  readonly theme: 'system' | 'light' | 'dark'
  /** What to open with: the folder named at launch, else the last target. */
  readonly target: Target
  /** Newest first. */
  readonly recentProjects: readonly string[]
  readonly homes: { readonly user: string; readonly codex: string; readonly data: string }
  /** Whether `folder.choose` and `file.reveal` work. */
  readonly isDesktop: boolean
  readonly appVersion: string
}

export type CodexStatus =
  | {
      readonly found: true
      readonly path: string
      readonly version: string
      readonly foundBy: 'option' | 'setting' | 'path' | 'login-shell' | 'development'
    }
  | { readonly found: false; readonly problem: Problem }

export interface Outputs
  extends
    AuditOutputs,
    SkillsOutputs,
    HooksOutputs,
    SessionsOutputs,
    SeenOutputs,
    ProvenanceOutputs,
    TrimOutputs,
    PaletteOutputs,
    SetupsOutputs,
    InstallationOutputs,
    ProxyOutputs {
  'stack.read': Stack
  /** From now on, announces `prompt` whenever a file that feeds this target's prompt changes. */
  'stack.watch': null
  'features.read': FeatureList
  /** What turning the toggle the other way would do. */
  'toggle.effect': Difference
  'toggle.set': PromptChanged
  'layers.read': Layers
  'layers.presets': readonly Preset[]
  'layers.toMarkdown': readonly {
    readonly id: string
    readonly name: string
    readonly text: string
  }[]
  'layers.fromMarkdown': readonly {
    readonly title: string
    readonly body: string
    readonly enabled: boolean
  }[]
  'layers.add': PromptChanged & { readonly ids: readonly string[] }
  'layer.edit': PromptChanged
  'layer.enable': PromptChanged
  'layer.move': PromptChanged
  'layer.delete': PromptChanged
  'layer.previewImport': LayerImport
  'layer.import': PromptChanged
  'repair.preview': Repair
  'repair.apply': PromptChanged & { readonly backups: readonly string[] }
  'bases.read': Bases
  /** For the target's model, measured with every replacement taken away. */
  'base.own': OwnBase
  /** Null when Codex's prompt is as it was, or the variant did not start from it. */
  'base.update': BaseUpdate | null
  'base.add': PromptChanged & { readonly id: string }
  'base.edit': PromptChanged
  'base.use': PromptChanged
  'base.delete': PromptChanged
  'base.acknowledge': null
  'base.previewImport': BaseImport
  'base.import': PromptChanged & { readonly id: string }
  'replacements.read': readonly Replacement[]
  'text.check': Check
  'drafts.read': readonly Draft[]
  'draft.keep': null
  'draft.drop': null
  'reply.piece': Piece
  'history.list': Result<History['list']>
  'history.entry': Result<Writer['entry']>
  'history.undo': Written
  'journal.read': Result<Writer['pendingJournal']>
  'journal.recover': null
  /** The databases that were set aside, until each is dismissed. */
  'damage.read': readonly DamageNotice[]
  /** From now on, announces `damage` when that list changes. */
  'damage.watch': null
  'damage.dismiss': readonly DamageNotice[]
  'settings.read': Settings
  'settings.write': Settings
  'codex.read': CodexStatus
  /** `folder` is the typed path, absolute, when it is a folder; `completions` continue it. */
  'folder.suggest': { readonly folder: string | null; readonly completions: readonly string[] }
  'folder.choose': string | null
  'file.reveal': null
}
