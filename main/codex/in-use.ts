import type { Cache, Shelf } from '../platform/cache.ts'
import { SharedWork } from '../platform/shared-work.ts'
import { findCodex, type Codex } from './find.ts'
import type { Model } from './models.ts'
import type { Surroundings } from './survey.ts'

const REMEMBERED_INSTALLATIONS = 8

/** The Codex that we measure with, and what stays true of it until it is updated. */
export class CodexInUse {
  readonly #surroundings: Surroundings
  readonly #choice: () => { option: string | null; setting: string | null }
  readonly #loginPaths: Shelf<string>
  readonly #versions: Shelf<string>
  readonly #models: Shelf<Model[]>
  readonly #asking = new SharedWork<unknown>()
  #missing: { until: number; search: Promise<Codex> } | undefined

  constructor(
    surroundings: Surroundings,
    cache: Cache,
    choice: () => { option: string | null; setting: string | null },
  ) {
    this.#surroundings = surroundings
    this.#choice = choice
    this.#loginPaths = cache.shelf('login-path', REMEMBERED_INSTALLATIONS)
    this.#versions = cache.shelf('version', REMEMBERED_INSTALLATIONS)
    this.#models = cache.shelf('models-1', REMEMBERED_INSTALLATIONS)
  }

  /** Looks anew each time, so that an install or an update is noticed. */
  find(): Promise<Codex> {
    const { env, homes } = this.#surroundings
    const choice = this.#choice()
    const isSearch = choice.option === null && choice.setting === null
    if (isSearch && this.#missing && Date.now() < this.#missing.until) return this.#missing.search
    const search = findCodex({ env, userHome: homes.user, loginPaths: this.#loginPaths, ...choice })
    // A search that fails has asked the login shell, which is too slow to repeat for every call.
    if (isSearch) search.catch(() => (this.#missing = { until: Date.now() + 5000, search }))
    return search
  }

  version(codex: Codex, signal: AbortSignal): Promise<string> {
    return this.#remembered(this.#versions, 'readVersion', codex, signal)
  }

  bundledModels(codex: Codex, signal: AbortSignal): Promise<Model[]> {
    return this.#remembered(this.#models, 'readBundledModels', codex, signal)
  }

  close(): Promise<void> {
    return this.#asking.stop()
  }

  async #remembered<Value>(
    shelf: Shelf<Value>,
    question: 'readVersion' | 'readBundledModels',
    codex: Codex,
    signal: AbortSignal,
  ): Promise<Value> {
    const ask = async (shared: AbortSignal): Promise<Value> => {
      const installation = await import('./installation.ts')
      const value = (await installation[question](codex, this.#surroundings.env, shared)) as Value
      shelf.put([[codex.stamp, value]])
      return value
    }
    return (
      shelf.get(codex.stamp) ??
      ((await this.#asking.join(question + codex.stamp, signal, ask)) as Value)
    )
  }
}
