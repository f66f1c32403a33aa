import type { Writer } from '../changes/writer.ts'
import { CodexInUse } from '../codex/in-use.ts'
import { Notebook, type NotebookEntries } from '../instructions/notebook.ts'
import { Cache } from '../platform/cache.ts'
import { findHomes, type Environment, type Homes } from '../platform/homes.ts'
import { SettingsStore } from '../platform/settings.ts'
import { TokenCounter } from '../platform/tokens.ts'
import { Measurer } from '../stack/measurer.ts'
import { GLOBAL_HOME } from '../stack/stack.ts'
import type { Target } from '../stack/types.ts'
import type { Desktop } from './protocol.ts'
import type { Settings } from './types.ts'

export interface AppOptions {
  readonly env: Environment
  /** From `--codex`; it outranks the setting. */
  readonly codexPath?: string
  /** The folder to open first. */
  readonly project?: string
  readonly desktop?: Desktop
}

type Stored = Pick<Settings, 'codexPath' | 'theme' | 'target' | 'recentProjects'> & NotebookEntries

/** What all connections share. Nothing is opened or loaded until it is used. */
export class Services {
  readonly env: Environment
  readonly homes: Homes
  readonly desktop: Desktop | undefined
  readonly settings: SettingsStore<Stored>
  readonly notebook: Notebook
  readonly tokens: TokenCounter
  readonly codex: CodexInUse
  readonly measurer: Measurer
  /** The folder named at launch, until the user picks another. */
  launchProject: string | undefined
  readonly #cache: Cache
  #writer: Promise<Writer> | undefined

  constructor({ env, codexPath, project, desktop }: AppOptions) {
    this.env = env
    this.homes = findHomes(env)
    this.desktop = desktop
    this.launchProject = project
    this.settings = new SettingsStore(this.homes.data)
    this.notebook = new Notebook(this.settings, this.homes)
    this.#cache = new Cache(this.homes.data)
    this.tokens = new TokenCounter(this.#cache)
    const surroundings = { env, homes: this.homes }
    this.codex = new CodexInUse(surroundings, this.#cache, () => ({
      option: codexPath ?? null,
      setting: codexPath ? null : (this.settings.get('codexPath') ?? null),
    }))
    this.measurer = new Measurer(surroundings, this.#cache, this.codex, this.tokens)
  }

  get openingTarget(): Target {
    const last = this.settings.get('target') ?? GLOBAL_HOME
    const project = this.launchProject ?? last.project
    return project === last.project ? last : { ...GLOBAL_HOME, project }
  }

  writer(): Promise<Writer> {
    return (this.#writer ??= this.#loadWriter())
  }

  async close(): Promise<void> {
    await (await this.#writer)?.close()
    await Promise.all([this.measurer.close(), this.codex.close()])
    this.tokens.rest()
    this.settings.close()
    this.#cache.close()
  }

  async #loadWriter(): Promise<Writer> {
    const [{ Writer }, { verifyChange }] = await Promise.all([
      import('../changes/writer.ts'),
      import('../stack/verify.ts'),
    ])
    const { homes, measurer } = this
    return new Writer({
      homes,
      verify: (files) => verifyChange(files, measurer, homes),
      reverse: async (done, read) =>
        (await import('../instructions/undo.ts')).undoByLayer(done, read, homes),
    })
  }
}
