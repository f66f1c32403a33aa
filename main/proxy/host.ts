/** The proxy's life: starting, connecting, and never leaving Codex pointed at a dead port. */
import { randomUUID } from 'node:crypto'
import type { Change } from '../changes/change.ts'
import { errorMessage, Failure } from '../platform/failure.ts'
import type { Environment, Homes } from '../platform/homes.ts'
import type { SettingsStore } from '../platform/settings.ts'
import { remoteControls, type About, type Controls } from './control.ts'
import { postGuardian } from './guardian.ts'
import { readRefresh, refreshSettingPath } from './refresh-setting.ts'
import { DEFAULT_PORT, Routing, urlFor, type ProxySettings } from './routing.ts'
import { RunningProxy } from './running.ts'
import type { CatalogRules, ProxyState, ProxyStatus } from './types.ts'
import { parseUpstream } from './upstream.ts'

const REMEMBERED_PORTS = 20
const STOP_GRACE_MS = 500
/** A stand-in that gives up its port may be in the middle of a long answer. */
const HANDOVER_GRACE_MS = 10 * 60 * 1000
const STAND_IN_CHECK_MS = 60_000

export interface HostOptions {
  readonly env: Environment
  readonly homes: Homes
  readonly settings: SettingsStore<ProxySettings>
  commit(change: Change): Promise<unknown>
  /** Its state has changed, or only its figures. */
  announce(what: 'proxy' | 'traffic'): void
}

export interface StartOptions {
  readonly port?: number
  readonly upstream?: string
  /**
   * `stand-in` takes the place of one that died, until it is not needed or another starts.
   * `private` serves one launch of Codex, and has nothing to do with config.toml.
   */
  readonly role?: 'stand-in' | 'private'
}

export interface Found {
  readonly port: number
  readonly controls: Controls
  readonly about: About
}

export class ProxyHost {
  readonly routing: Routing
  readonly #options: HostOptions
  #local: { proxy: RunningProxy; role: StartOptions['role']; release(): void } | undefined
  #problem: string | null = null
  #turn: Promise<unknown> = Promise.resolve()

  constructor(options: HostOptions) {
    this.#options = options
    this.routing = new Routing(options.homes, options.settings)
  }

  get port(): number {
    return this.#local?.proxy.port ?? this.#options.settings.get('proxy-port') ?? DEFAULT_PORT
  }

  /** The proxy that is running for this user, here or in another process. */
  async find(port?: number): Promise<Found | null> {
    const { settings } = this.#options
    const local = this.#local?.proxy
    if (local && local.port === (port ?? local.port))
      return { port: local.port, controls: local, about: local.about() }
    const secret = settings.get('proxy-secret')
    if (secret === undefined) return null
    const connected = await this.#connectedPort()
    const ports =
      port === undefined ? [connected, settings.get('proxy-ports')?.[0], this.port] : [port]
    for (const candidate of new Set(ports.flatMap((number) => number ?? []))) {
      const controls = remoteControls(candidate, secret)
      const about = await Promise.resolve(controls.about()).catch(() => null)
      if (about) return { port: candidate, controls, about }
    }
    return null
  }

  async require(port?: number): Promise<Found> {
    const found = await this.find(port)
    if (found) return found
    throw new Failure(
      'proxy-off',
      'The proxy is not running. Start it first, in the window or with "codex-layers proxy".',
    )
  }

  /** If it cannot start, Codex is given its earlier URL back. */
  start(options: StartOptions = {}): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#local) return
      const port = options.port ?? this.port
      try {
        await this.#listen(port, options)
        this.#problem = null
      } catch (error) {
        this.#problem = errorMessage(error)
        const isStranded = (await this.#connectedPort()) === port && !(await this.find(port))
        if (isStranded) await this.#options.commit(this.routing.disconnect(port))
        throw error
      }
    })
  }

  /** Restores config.toml first. If that fails, the proxy runs on. */
  stop(): Promise<void> {
    return this.#inTurn(async () => {
      const local = this.#local
      if (!local) return
      const { port } = local.proxy
      // A config that does not parse may point at us all the same.
      const mayBeConnected = await this.routing.read().then(
        ({ connectedPort }) => connectedPort === port,
        () => local.role !== 'private',
      )
      if (mayBeConnected) await this.#options.commit(this.routing.disconnect(port))
      await this.#close(STOP_GRACE_MS)
    })
  }

  /** For a process that must end though `stop` failed: its watcher takes over. */
  async abandon(): Promise<void> {
    await this.#local?.proxy.close(0)
  }

  async status(): Promise<ProxyStatus> {
    const { env, homes, settings } = this.#options
    const path = refreshSettingPath(env, homes)
    const [found, routed, refresh] = await Promise.all([
      this.find(),
      this.routing.read().catch(() => null),
      readRefresh(path).then(
        (value) => ({ refresh: value, problem: null }),
        (error: unknown) => ({ refresh: 'per_session', problem: errorMessage(error) }) as const,
      ),
    ])
    const provider = routed?.config.model_provider ?? 'openai'
    const port = found?.port ?? this.port
    return {
      state: this.#stateOf(found),
      url: urlFor(port),
      port,
      upstream: found ? found.about.upstream : (routed?.original ?? null),
      isConnected: typeof routed?.connectedPort === 'number',
      notRouted:
        provider === 'openai'
          ? null
          : `Your model_provider is ${JSON.stringify(provider)}, which has a base URL of its own. The proxy serves only the built-in "openai".`,
      rules: { ...refresh, path, dropsAppended: settings.get('proxy-drops-appended') ?? false },
      liveConversations: found?.about.liveConversations ?? 0,
    }
  }

  #stateOf(found: Found | null): ProxyState {
    if (!found) return { kind: 'off', problem: this.#problem }
    return this.#local
      ? { kind: 'running', since: found.about.since }
      : { kind: 'elsewhere', pid: found.about.pid }
  }

  async #listen(port: number, { upstream, role }: StartOptions): Promise<void> {
    const { env, settings } = this.#options
    const other = port === 0 ? null : await this.find(port)
    if (other && (!other.about.isStandIn || role)) {
      throw new Failure(
        'already-running',
        `The proxy is already running on port ${port}, as process ${other.about.pid}.`,
      )
    }
    const fixedUpstream =
      upstream ??
      other?.about.fixedUpstream ??
      (port === settings.get('proxy-port') ? settings.get('proxy-upstream') : null) ??
      null
    const readSettings = (): Promise<{ upstream: URL | null; rules: CatalogRules }> =>
      this.#readSettings(fixedUpstream)
    // A start that is bound to fail must not take the port from one that works.
    if (other) await readSettings()
    await other?.controls.release()

    const proxy = await RunningProxy.start({
      port,
      env,
      fixedUpstream,
      readSettings,
      secret: settings.getOrPut('proxy-secret', randomUUID()),
      onRelease: role && (() => void this.#close(HANDOVER_GRACE_MS)),
      onTraffic: () => this.#options.announce('traffic'),
      onReload: () => void (role === 'stand-in' && this.#leaveIfUnneeded()),
    })
    if (role === 'private' && port === 0) {
      this.#local = { proxy, role, release: () => undefined }
      return
    }
    const ports = new Set([
      proxy.port,
      ...(await this.#connectedPort().then((connected) => (connected ? [connected] : []))),
      ...(settings.get('proxy-ports') ?? []),
    ])
    settings.put('proxy-ports', [...ports].slice(0, REMEMBERED_PORTS))
    // The first death brings the proxy back. The second may be no accident, and restores the config.
    const rescue = [
      'proxy',
      'rescue',
      '--port',
      String(proxy.port),
      ...(role ? ['--restore'] : fixedUpstream ? ['--upstream', fixedUpstream] : []),
    ]
    const dismiss = postGuardian(rescue, env)
    const check =
      role === 'stand-in'
        ? setInterval(() => void this.#leaveIfUnneeded(), STAND_IN_CHECK_MS)
        : undefined
    const release = (): void => {
      clearInterval(check)
      dismiss()
    }
    this.#local = { proxy, role, release }
  }

  async #readSettings(
    fixedUpstream: string | null,
  ): Promise<{ upstream: URL | null; rules: CatalogRules }> {
    const { env, homes, settings } = this.#options
    const upstream = fixedUpstream ?? (await this.routing.read()).original
    const refresh = await readRefresh(refreshSettingPath(env, homes))
    return {
      upstream: upstream === null ? null : parseUpstream(upstream),
      rules: { refresh, dropsAppended: settings.get('proxy-drops-appended') ?? false },
    }
  }

  async #leaveIfUnneeded(): Promise<void> {
    const proxy = this.#local?.proxy
    const connectedPort = await this.routing.read().then(
      (routed) => routed.connectedPort,
      () => proxy?.port,
    )
    if (proxy && connectedPort !== proxy.port && proxy.about().liveConversations === 0)
      await this.#close(STOP_GRACE_MS)
  }

  async #close(graceMs: number): Promise<void> {
    const local = this.#local
    this.#local = undefined
    local?.release()
    await local?.proxy.close(graceMs)
    this.#options.announce('proxy')
  }

  #connectedPort(): Promise<number | null> {
    return this.routing.read().then(
      ({ connectedPort }) => connectedPort,
      () => null,
    )
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#turn.then(work).finally(() => this.#options.announce('proxy'))
    this.#turn = result.catch(() => undefined)
    return result
  }
}
