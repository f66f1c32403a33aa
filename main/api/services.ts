import type { FileChange } from '../changes/change.ts'
import { userConfigPath } from '../codex/config-files.ts'
import type { Writer } from '../changes/writer.ts'
import { CodexInUse } from '../codex/in-use.ts'
import { Notebook, type NotebookEntries } from '../instructions/notebook.ts'
import { autostartEntry, type LoginItem } from '../platform/autostart.ts'
import { Cache } from '../platform/storage/cache.ts'
import { errorMessage } from '../platform/failure.ts'
import { findHomes, type Environment, type Homes } from '../platform/homes.ts'
import { cliCommand } from '../platform/self.ts'
import { SettingsStore } from '../platform/storage/settings.ts'
import { TokenCounter } from '../platform/tokens/tokens.ts'
import type { ProxyHost } from '../proxy/host.ts'
import type { ProxySettings } from '../proxy/routing.ts'
import type { SessionIndex } from '../sessions/index/session-index.ts'
import type { SessionReader } from '../sessions/outline/session-reader.ts'
import { SetupStore } from '../setups/store.ts'
import { Measurer } from '../stack/measurer.ts'
import { GLOBAL_HOME } from '../stack/stack.ts'
import type { Target } from '../stack/types.ts'
import type { Announcement, Desktop } from './protocol.ts'
import type { Settings } from './types.ts'

export interface AppOptions {
  readonly env: Environment
  /** From `--codex`; it outranks the setting. */
  readonly codexPath?: string
  /** False for work that can do without Codex, and should not wait for the search. */
  readonly asksLoginShell?: boolean
  /** The folder to open first. */
  readonly project?: string
  readonly desktop?: Desktop
  /** Ends a host that would otherwise stay: the window's, or `serve`. */
  readonly quit?: () => void
}

type Stored = Pick<Settings, 'codexPath' | 'theme' | 'target' | 'recentProjects'> &
  NotebookEntries &
  ProxySettings

const TRAFFIC_ANNOUNCEMENT_MS = 250

/** What all connections share. Nothing is opened or loaded until it is used. */
export class Services {
  readonly env: Environment
  readonly homes: Homes
  readonly desktop: Desktop | undefined
  readonly quit: AppOptions['quit']
  readonly settings: SettingsStore<Stored>
  readonly notebook: Notebook
  readonly setups: SetupStore
  readonly cache: Cache
  readonly tokens: TokenCounter
  readonly codex: CodexInUse
  readonly measurer: Measurer
  /** The folder named at launch, until the user picks another. */
  launchProject: string | undefined
  readonly #announce: (announcement: Announcement) => void
  #proxy: Promise<ProxyHost> | undefined
  #writer: Promise<Writer> | undefined
  #sessions: Promise<SessionIndex> | undefined
  #sessionReader: Promise<SessionReader> | undefined

  constructor(
    { env, codexPath, asksLoginShell = true, project, desktop, quit }: AppOptions,
    announce: (announcement: Announcement) => void,
  ) {
    this.#announce = announce
    this.env = env
    this.homes = findHomes(env)
    this.desktop = desktop
    this.quit = quit
    this.launchProject = project
    this.settings = new SettingsStore(this.homes.data)
    this.notebook = new Notebook(this.settings, this.homes)
    this.setups = new SetupStore(this.homes)
    this.cache = new Cache(this.homes.data)
    this.tokens = new TokenCounter(this.cache)
    const surroundings = { env, homes: this.homes }
    this.codex = new CodexInUse(surroundings, this.cache, () => ({
      asksLoginShell,
      option: codexPath ?? null,
      setting: codexPath ? null : (this.settings.get('codexPath') ?? null),
    }))
    this.measurer = new Measurer(surroundings, this.cache, this.codex, this.tokens)
  }

  get openingTarget(): Target {
    const last = this.settings.get('target') ?? GLOBAL_HOME
    const project = this.launchProject ?? last.project
    return project === last.project ? last : { ...GLOBAL_HOME, project }
  }

  writer(): Promise<Writer> {
    return (this.#writer ??= this.#loadWriter())
  }

  proxy(): Promise<ProxyHost> {
    return (this.#proxy ??= this.#loadProxy())
  }

  sessions(): Promise<SessionIndex> {
    return (this.#sessions ??= import('../sessions/index/session-index.ts').then(
      ({ SessionIndex }) => new SessionIndex(this.homes),
    ))
  }

  sessionReader(): Promise<SessionReader> {
    return (this.#sessionReader ??= import('../sessions/outline/session-reader.ts').then(
      ({ SessionReader }) => new SessionReader(this.homes.codex),
    ))
  }

  /** Outside the desktop app, Linux can still start the proxy alone. */
  get loginItem(): LoginItem | undefined {
    if (this.desktop || process.platform !== 'linux') return this.desktop?.loginItem
    const { command, env } = cliCommand()
    return autostartEntry({ command: [...command, 'proxy', '--resume'], env }, this.env, this.homes)
  }

  async close(): Promise<void> {
    const proxy = await this.#proxy
    // If config.toml cannot be restored, the watcher finds the proxy gone and starts another.
    await proxy?.stop().catch(async (error: unknown) => {
      console.error(
        `Could not disconnect Codex, so the proxy goes on by itself. ${errorMessage(error)}`,
      )
      await proxy.abandon()
    })
    await (await this.#writer)?.close()
    await (await this.#sessions)?.close()
    await Promise.all([this.measurer.close(), this.codex.close()])
    await this.tokens.rest()
    this.settings.close()
    this.setups.close()
    this.cache.close()
  }

  async #loadProxy(): Promise<ProxyHost> {
    const { ProxyHost } = await import('../proxy/host.ts')
    let trafficTimer: NodeJS.Timeout | undefined
    return new ProxyHost({
      env: this.env,
      homes: this.homes,
      settings: this.settings,
      commit: async (change) => (await this.writer()).commit(change),
      announce: (changed) => {
        if (changed === 'proxy') return this.#announce({ changed })
        trafficTimer ??= setTimeout(() => {
          trafficTimer = undefined
          this.#announce({ changed })
        }, TRAFFIC_ANNOUNCEMENT_MS).unref()
      },
    })
  }

  async #assertNoDeadPort(files: readonly FileChange[]): Promise<void> {
    const config = files.find(({ path }) => path === userConfigPath(this.homes))
    if (!config?.after?.includes('openai_base_url')) return
    const { assertNoDeadPort } = await import('../proxy/dead-port-guard.ts')
    await assertNoDeadPort(config, await this.proxy())
  }

  async #loadWriter(): Promise<Writer> {
    const [{ Writer }, { verifyChange }, { diffWithoutStall }] = await Promise.all([
      import('../changes/writer.ts'),
      import('../stack/verify.ts'),
      import('../changes/diff-job.ts'),
    ])
    const { homes, measurer } = this
    return new Writer({
      homes,
      diff: diffWithoutStall,
      verify: async (files) => {
        await this.#assertNoDeadPort(files)
        await verifyChange(files, measurer, homes)
      },
      reverse: async (done, read) =>
        (await import('../instructions/undo.ts')).undoByLayer(done, read, homes),
    })
  }
}
