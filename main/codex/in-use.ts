import type { Cache, Shelf } from '../platform/storage/cache.ts'
import type { Environment } from '../platform/homes.ts'
import { SharedWork } from '../platform/shared-work.ts'
import type { EmptyDatabases } from './databases.ts'
import { findCodex, type Codex, type Search } from './find.ts'
import type { Model } from './models.ts'
import type { Surroundings } from './survey.ts'

const REMEMBERED_INSTALLATIONS = 8

type Choice = Pick<Search, 'option' | 'setting' | 'asksLoginShell'>
type Question<Value> = (codex: Codex, env: Environment, signal: AbortSignal) => Promise<Value>

/** The Codex that we measure with, and what stays true of it until it is updated. */
export class CodexInUse {
  readonly #surroundings: Surroundings
  readonly #choice: () => Choice
  readonly #loginPaths: Shelf<string>
  readonly #versions: Shelf<string>
  readonly #models: Shelf<Model[]>
  readonly #databases: Shelf<EmptyDatabases>
  readonly #asking = new SharedWork<unknown>()
  /** Reading the catalog from its shelf would take milliseconds before every start of Codex. */
  #lastModels: { stamp: string; models: Model[] } | undefined
  #missing: { until: number; search: Promise<Codex> } | undefined

  constructor(surroundings: Surroundings, cache: Cache, choice: () => Choice) {
    this.#surroundings = surroundings
    this.#choice = choice
    this.#loginPaths = cache.shelf('login-path', REMEMBERED_INSTALLATIONS)
    this.#versions = cache.shelf('version', REMEMBERED_INSTALLATIONS)
    this.#databases = cache.shelf('databases', REMEMBERED_INSTALLATIONS)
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
    return this.#remembered(
      this.#versions,
      codex,
      signal,
      async () => (await import('./installation.ts')).readVersion,
    )
  }

  async bundledModels(codex: Codex, signal: AbortSignal): Promise<Model[]> {
    if (this.#lastModels?.stamp === codex.stamp) return this.#lastModels.models
    const models = await this.#remembered(
      this.#models,
      codex,
      signal,
      async () => (await import('./installation.ts')).readBundledModels,
    )
    this.#lastModels = { stamp: codex.stamp, models }
    return models
  }

  /** None until `prepareDatabases` has run, and a measurement is then merely slower. */
  emptyDatabases(codex: Codex): EmptyDatabases | undefined {
    return this.#databases.get(codex.stamp)
  }

  async prepareDatabases(codex: Codex, signal: AbortSignal): Promise<void> {
    await this.#remembered(
      this.#databases,
      codex,
      signal,
      async () => (await import('./databases.ts')).makeEmptyDatabases,
    )
  }

  close(): Promise<void> {
    return this.#asking.stop()
  }

  async #remembered<Value>(
    shelf: Shelf<Value>,
    codex: Codex,
    signal: AbortSignal,
    load: () => Promise<Question<Value>>,
  ): Promise<Value> {
    const ask = async (shared: AbortSignal): Promise<Value> => {
      const value = await (await load())(codex, this.#surroundings.env, shared)
      shelf.put([[codex.stamp, value]])
      return value
    }
    return (
      shelf.get(codex.stamp) ??
      ((await this.#asking.join(shelf.name + codex.stamp, signal, ask)) as Value)
    )
  }
}
