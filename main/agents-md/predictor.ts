import { join, sep } from 'node:path'
import { stringsOf } from '../codex/config-files.ts'
import type { EffectiveConfig, EffectiveConfigs } from '../codex/effective-config.ts'
import { AGENTS_FILES, foldersBetween } from '../codex/project.ts'
import { DEFAULT_CAP_BYTES, shareCap, type Link } from './budget.ts'
import { hasText, readEntry, trimmed, type Document, type Entry } from './document.ts'

export const CAP_KEY = 'project_doc_max_bytes'
export const FALLBACKS_KEY = 'project_doc_fallback_filenames'

/** The newest minor version known to take a path, and not only a name, as a fallback. */
const LAST_WITH_FALLBACK_PATHS = 155
const PATH_SYNTAX = process.platform === 'win32' ? /[/\\:]/ : /\//

/** What stops every project file of a chain, whatever the cap. */
export type Block =
  | { readonly cause: 'untrusted' }
  | { readonly cause: 'unreadable'; readonly path: string; readonly code: string }
  | { readonly cause: 'broken-config'; readonly path: string; readonly problem: string }

export interface Chain {
  readonly cwd: string
  readonly config: EffectiveConfig
  /** From the root down to `cwd`. */
  readonly folders: readonly string[]
  /** What Codex looks for in each folder, in order. */
  readonly names: readonly string[]
  readonly capBytes: number
  readonly neededBytes: number
  readonly links: readonly Link[]
  readonly block: Block | null
}

/** Predicts the AGENTS.md layer of any folder. Asked parents first, it reads each file once. */
export class Predictor {
  readonly configs: EffectiveConfigs
  readonly codexHome: string
  readonly global: Document | null
  readonly #takesFallbackPaths: boolean
  readonly #entries = new Map<string, Map<string, Entry>>()

  /** With no version, it follows the newest Codex. */
  constructor(configs: EffectiveConfigs, codexHome: string, codexVersion: string | null) {
    this.configs = configs
    this.codexHome = codexHome
    this.global =
      AGENTS_FILES.map((name) => readEntry(join(codexHome, name)))
        .filter((entry) => entry.kind === 'file')
        .find((document) => hasText(document) && document.readError === null) ?? null
    this.#takesFallbackPaths =
      Number(/^0\.(\d+)\./.exec(codexVersion ?? '')?.[1]) <= LAST_WITH_FALLBACK_PATHS
  }

  namesOf({ table }: EffectiveConfig): string[] {
    const fallbacks = (stringsOf(table[FALLBACKS_KEY]) ?? [])
      .map(trimmed)
      .filter((name) => name !== '' && (this.#takesFallbackPaths || !PATH_SYNTAX.test(name)))
    return [...new Set([...AGENTS_FILES, ...fallbacks])]
  }

  entry(folder: string, name: string): Entry {
    const entries = this.#entries.get(folder) ?? new Map<string, Entry>()
    const entry = entries.get(name) ?? readEntry(join(folder, name))
    this.#entries.set(folder, entries.set(name, entry))
    return entry
  }

  /** The one file that Codex takes from a folder, or the error that ends its search. */
  pick(
    folder: string,
    names: readonly string[],
  ): Extract<Entry, { kind: 'file' | 'error' }> | null {
    for (const name of names) {
      const entry = this.entry(folder, name)
      if (entry.kind === 'file' || entry.kind === 'error') return entry
    }
    return null
  }

  async chainAt(cwd: string): Promise<Chain> {
    // Only the files above `cwd` can be wanted again, so memory follows depth and not size.
    for (const folder of this.#entries.keys()) {
      if (!(cwd + sep).startsWith(join(folder, sep))) this.#entries.delete(folder)
    }
    const config = await this.configs.at(cwd)
    const folders = foldersBetween(config.root, cwd)
    const names = this.namesOf(config)
    const capBytes = Number(config.table[CAP_KEY] ?? DEFAULT_CAP_BYTES)
    const picks = folders.flatMap((folder) => this.pick(folder, names) ?? [])
    const documents = picks.filter((pick) => pick.kind === 'file')
    const block = configBlock(config) ?? readBlock(picks, capBytes)
    return {
      cwd,
      config,
      folders,
      names,
      capBytes: isByteCount(capBytes) ? capBytes : 0,
      neededBytes: documents.filter(hasText).reduce((sum, { size }) => sum + size, 0),
      links: shareCap(documents, block ? 0 : capBytes),
      block,
    }
  }
}

function isByteCount(value: unknown): boolean {
  return typeof value === 'bigint' ? value >= 0 : Number.isInteger(value) && Number(value) >= 0
}

function configBlock({ layers, projectLayers, table, trust }: EffectiveConfig): Block | null {
  for (const { isTrusted, path, problem } of projectLayers) {
    if (isTrusted && problem !== null) return { cause: 'broken-config', path, problem }
  }
  const fallbacks = table[FALLBACKS_KEY] ?? []
  const fault = !isByteCount(table[CAP_KEY] ?? 0)
    ? { key: CAP_KEY, wanted: 'a whole number of bytes' }
    : !Array.isArray(fallbacks) || fallbacks.some((name) => typeof name !== 'string')
      ? { key: FALLBACKS_KEY, wanted: 'a list of file names' }
      : null
  const layer = fault && layers.findLast((layer) => fault.key in layer.table)
  if (layer) {
    const problem = `${fault.key} in ${layer.path} must be ${fault.wanted}. Correct it.`
    return { cause: 'broken-config', path: layer.path, problem }
  }
  return trust === 'untrusted' ? { cause: 'untrusted' } : null
}

/** Codex looks every file up before it reads one, and stops reading when the cap is used up. */
function readBlock(picks: readonly Entry[], capBytes: number): Block | null {
  const failed = picks.find((pick) => pick.kind === 'error')
  if (failed) return { cause: 'unreadable', path: failed.path, code: failed.code }
  let left = capBytes
  const documents = picks.filter((pick) => pick.kind === 'file')
  for (const { document, deliveredBytes } of shareCap(documents, capBytes)) {
    if (left > 0 && document.readError !== null)
      return { cause: 'unreadable', path: document.path, code: document.readError }
    left -= deliveredBytes
  }
  return null
}
