/** What the Skills view and the `skills` command show. */

/**
 * `full`: listed with its description. `shortened`: the description's end is cut for the budget.
 * `name-only`: listed without one. `omitted`: no room, so not listed. `explicit-only`: its policy
 * keeps it out of the list, and `$name` still works. `invalid`: Codex drops it; see `fault`.
 */
export type SkillStatus =
  'full' | 'shortened' | 'name-only' | 'omitted' | 'explicit-only' | 'disabled' | 'invalid'

/** In catalog order. `system` is bundled with Codex; a plugin's skills are `user`. */
export type SkillScope = 'system' | 'admin' | 'repo' | 'user'

export type SkillFaultCode =
  | 'bom'
  | 'leading-blank-line'
  | 'no-frontmatter'
  | 'broken-frontmatter'
  | 'no-description'
  | 'long-name'
  | 'not-utf8'
  | 'linked-file'
  | 'wrong-case'
  | 'not-a-file'
  | 'unreadable'
  | 'too-large'
  | 'other-product'

export interface SkillFault {
  readonly code: SkillFaultCode
  /** The cause and the next step, in plain words. It quotes nothing from the file. */
  readonly message: string
  /** A label for the button that calls `skills.fix`; null when no fix is safe. */
  readonly fix: string | null
}

export interface Skill {
  /** The real path of its SKILL.md. Unique: other calls name a skill by it. */
  readonly path: string
  /** As the model sees it, with any `plugin:` prefix. For an invalid skill, its folder's name. */
  readonly name: string
  /** Whole, with runs of white space as single spaces. */
  readonly description: string
  readonly scope: SkillScope
  /** The skills folder that it was found in. */
  readonly root: string
  /** `NAME@MARKETPLACE`, for a skill of an installed plugin. */
  readonly plugin: string | null
  readonly status: SkillStatus
  /** The exact line that the model sees; null when it is not listed. */
  readonly line: string | null
  /** The end of `description` that the model does not see: none, some or all of it. */
  readonly lost: string
  /** What its line takes of the budget, in Codex's units; 0 when it is not listed. */
  readonly cost: number
  /** The size of SKILL.md, which is loaded only when the skill is used. */
  readonly bodyBytes: number
  /** Of SKILL.md; null when it was not read. */
  readonly sha256: string | null
  /** False when agents/openai.yaml forbids implicit invocation. */
  readonly allowsImplicit: boolean
  /** How many other skills have this name. Group by `name` to show them. */
  readonly namesakes: number
  /** The `[[skills.config]]` entry that disables it. One in a profile outranks config.toml. */
  readonly disabledBy: { readonly file: string; readonly by: 'path' | 'name' } | null
  /** False for bundled and plugin skills, which an update would overwrite. */
  readonly isEditable: boolean
  /** Set exactly when `status` is `invalid`. */
  readonly fault: SkillFault | null
}

/** Codex counts a line as its bytes plus one, over four, rounded up, and calls that tokens. */
export interface SkillBudget {
  readonly limit: number
  readonly used: number
  /** What listing every skill in full would take. Above `limit`, something is lost. */
  readonly wanted: number
  /** `window`: 2% of `windowTokens`. `config`: `skills.max_context_tokens`, as set in `file`. */
  readonly from: 'window' | 'config'
  readonly file: string | null
  /** With none, Codex allows 8,000 characters, and the figures here count four as a token. */
  readonly windowTokens: number | null
  /** `skills.max_context_tokens` in the user's config.toml, which `skills.budget` writes. */
  readonly inFile: number | null
  /** The largest limit that Codex takes. */
  readonly most: number
}

export type SkillCounts = Readonly<Record<SkillStatus, number>>

/** Something wrong that is not one skill's status. */
export interface SkillNotice {
  readonly rule:
    | 'project-config-ignored'
    | 'config-entry-ignored'
    | 'unreadable-folder'
    | 'link-loop'
    | 'scan-limit'
    | 'policy-ignored'
    | 'needs-account'
  /** The file or folder concerned. */
  readonly path: string
  readonly message: string
}

export interface Skills {
  readonly codex: { readonly path: string; readonly version: string } | null
  /** `measured`: the installed Codex sent these lines. `predicted`: see `problem` and `notices`. */
  readonly source: 'measured' | 'predicted'
  /** Why Codex could not be asked, such as `codex-missing`. */
  readonly problem: { readonly code: string; readonly message: string } | null
  /** Null for the global home. */
  readonly projectRoot: string | null
  /** True when the `skills` switch is off: nothing is sent, and the rest is what would be. */
  readonly isSwitchedOff: boolean
  readonly descriptions: {
    readonly areSent: boolean
    /** For `toggle.effect` and `toggle.set`; `off` sends them. Null if this Codex has none. */
    readonly toggleId: string | null
  }
  readonly budget: SkillBudget
  readonly counts: SkillCounts
  /** In catalog order: by scope, then name. */
  readonly skills: readonly Skill[]
  /** The whole layer. Null when none is sent, or it was not measured. */
  readonly catalog: {
    readonly text: string
    readonly bytes: number
    readonly tokens: number
  } | null
  /** Lines on which Codex and the prediction differ. `skills` and `catalog` then follow Codex. */
  readonly disagreement: {
    readonly onlyPredicted: readonly string[]
    readonly onlyMeasured: readonly string[]
  } | null
  readonly notices: readonly SkillNotice[]
  /** Where `skills.create` would put a skill; `repo` is null without a project. */
  readonly places: { readonly user: string; readonly repo: string | null }
}

export interface SkillFile {
  /** From the skill's folder, with forward slashes. */
  readonly path: string
  readonly kind: 'script' | 'reference' | 'asset' | 'other'
  readonly bytes: number
}

export interface SkillDetail {
  /** All of SKILL.md; null when it cannot be shown, as `Skill.fault` explains. */
  readonly text: string | null
  /** Of `text`, in o200k_base: what using the skill costs. */
  readonly tokens: number | null
  /** For `skills.edit`. */
  readonly revision: string | null
  /** For the editor: no plugin prefix, unlike `Skill.name`. */
  readonly name: string
  readonly description: string
  /** The other files in its folder. Links and hidden files are left out. */
  readonly files: readonly SkillFile[]
  readonly hasMoreFiles: boolean
  /** The one that `file` asked for. When it cannot be shown as text, `problem` says why. */
  readonly file: {
    readonly path: string
    readonly text: string | null
    readonly problem: string | null
  } | null
}

export interface SkillMove {
  readonly path: string
  readonly name: string
  readonly from: SkillStatus
  readonly to: SkillStatus
}

/** A prediction; nothing is written. */
export interface SkillsWhatIf {
  readonly budget: SkillBudget
  readonly counts: SkillCounts
  /** The change in the catalog's size. */
  readonly bytes: number
  /** The edited or added skill as it would be, with its `line`, `lost` and `cost`. */
  readonly skill: Skill | null
  /** Why that skill could not be saved so, such as too long a name. */
  readonly refusal: string | null
  /** On its name and description, a sentence each. */
  readonly advice: readonly string[]
  /** Other skills that would be listed and are not now. */
  readonly broughtIn: readonly SkillMove[]
  /** Other skills that are listed now and would not be. */
  readonly pushedOut: readonly SkillMove[]
  /** How many that stay listed would show more, and less, of their description. */
  readonly lengthened: number
  readonly shortened: number
}
