/** What the history knows of the config from before a lever. */
import type { Step } from '../changes/change.ts'
import type { History } from '../changes/history.ts'
import { stringsOf, tableOf } from '../codex/config-files.ts'
import { formatKey, parseToml, sameValue, valueAt } from '../platform/toml.ts'
import type { KeyPath, TomlValue } from '../platform/toml.ts'
import { problemOf } from '../stack/stack.ts'
import { RULES_KEY } from '../skills/rules.ts'

/** Begins the summary of each change that applies levers. */
export const TRIM_SUMMARY = 'Trim the prompt: '

const ENTRIES_LOOKED_AT = 500

export class EarlierConfig {
  readonly #history: History
  readonly #path: string
  #changes: readonly { readonly summary: string; readonly step: Step }[] | undefined

  constructor(history: History, configPath: string) {
    this.#history = history
    this.#path = configPath
  }

  /** What `value` replaced. Undefined if the key was absent, or if no change of ours set it. */
  replacedBy(key: KeyPath, value: TomlValue): TomlValue | undefined {
    for (const { step } of this.#changesOf(key)) {
      const { before, after } = sidesOf(step, key)
      if (!sameValue(before, after)) return sameValue(after, value) ? before : undefined
    }
    return undefined
  }

  /** The skills that a trim disabled, and that no later change has switched. */
  trimmedSkills(): string[] {
    const isTrimmed = new Map<string, boolean>()
    for (const { summary, step } of this.#changesOf(RULES_KEY).toReversed()) {
      const { before, after } = sidesOf(step, RULES_KEY)
      const was = new Set(disabledPaths(before))
      for (const path of disabledPaths(after))
        if (!was.has(path)) isTrimmed.set(path, summary.startsWith(TRIM_SUMMARY))
    }
    return [...isTrimmed.keys()].filter((path) => isTrimmed.get(path))
  }

  /** Those in force, newest first. */
  #changesOf(key: KeyPath) {
    this.#changes ??= this.#history
      .list({ limit: ENTRIES_LOOKED_AT })
      .filter(({ undoes, undoneBy }) => undoes === null && undoneBy === null)
      .filter(({ files }) => files.includes(this.#path))
      .flatMap(({ id, summary }) => this.#history.steps(id).map((step) => ({ summary, step })))
      .filter(({ step }) => step.path === this.#path)
    return this.#changes.filter(
      ({ step }) => step.keys?.some((edited) => formatKey(edited.key) === formatKey(key)) ?? true,
    )
  }
}

export function disabledPaths(entries: TomlValue | undefined): string[] {
  const rules = (Array.isArray(entries) ? entries : []).map(tableOf)
  return stringsOf(rules.flatMap(({ path, enabled }) => (enabled === false && path) || [])) ?? []
}

function sidesOf({ path, before, after }: Step, key: KeyPath) {
  const read = (text: string | null): TomlValue | undefined => {
    try {
      return valueAt(parseToml(text ?? '', path), key)
    } catch (error) {
      // A file that was written whole may have replaced a broken one.
      return void problemOf(error)
    }
  }
  return { before: read(before), after: read(after) }
}
