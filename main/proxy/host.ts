/** The proxy's life: starting, connecting, and never leaving Codex pointed at a dead port. */
import { randomUUID } from 'node:crypto'
import type { Change } from '../changes/change.ts'
import { errorMessage, Failure } from '../platform/failure.ts'
import type { Forwarding } from './forwarding/context.ts'
import { findRemote, type Found } from './control.ts'
import { postGuardian } from './guardian.ts'
import { readRefresh, refreshSettingPath } from './refresh-setting.ts'
import { DEFAULT_PORT, Routing } from './routing.ts'
import { RunningProxy } from './running.ts'
import { statusOf, type Surroundings } from './status.ts'
import type { ProxyState, ProxyStatus } from './types.ts'
import { parseUpstream } from './forwarding/upstream.ts'

const REMEMBERED_PORTS = 20
const STOP_GRACE_MS = 500
/** A stand-in that gives up its port may be in the middle of a long answer. */
const HANDOVER_GRACE_MS = 10 * 60 * 1000
const STAND_IN_CHECK_MS = 60_000

export interface HostOptions extends Surroundings {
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

interface Local {
  readonly proxy: RunningProxy
  readonly role: StartOptions['role']
  /** Sends the watcher away, and ends any checks. */
  readonly release?: () => void
}

export class ProxyHost {
  readonly routing: Routing
  readonly #options: HostOptions
  #local: Local | undefined
  #problem: string | null = null
  #turn: Promise<unknown> = Promise.resolve()

  constructor(options: HostOptions) {
    this.#options = options
    this.routing = new Routing(options.homes, options.settings)
  }

  get port(): number {
    return this.#local?.proxy.port ?? this.#options.settings.get('proxy-port') ?? DEFAULT_PORT
  }

  /** This Codex home's proxy, here or in another process. Another home's has another upstream. */
  async find(port?: number): Promise<Found | null> {
    const { settings } = this.#options
    const local = this.#local?.proxy
    if (local && local.port === (port ?? local.port))
      return { port: local.port, controls: local, about: local.about() }
    const secret = settings.get(this.routing.nameForHome('proxy-secret'))
    if (secret === undefined) return null
    if (port !== undefined) return findRemote([port], secret)
    const likely = [await this.routing.connectedPort(), settings.get('proxy-ports')?.[0], this.port]
    return findRemote(
      likely.flatMap((number) => number ?? []),
      secret,
    )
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
        const isServed = port !== 0 && (await this.find(port)) !== null
        this.#problem = isServed ? null : errorMessage(error)
        const isStranded =
          !isServed && options.role !== 'private' && (await this.routing.connectedPort()) === port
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
      const { settings } = this.#options
      if ((await this.routing.read()).connectedPort === port) {
        // It stood in for a proxy that died, and must leave the config alone.
        if (local.role === 'private') return this.abandon()
        await this.#options.commit(this.routing.disconnect(port))
      } else if (!local.role && settings.get('proxy-wish') === 'connected') {
        // An undo or an edit by hand has disconnected Codex, and the next start must respect that.
        settings.put('proxy-wish', 'on')
      }
      await this.#close(STOP_GRACE_MS)
      this.#forgetIfBorrowed(port)
    })
  }

  /** For a process that must end while Codex is pointed at it: its watcher takes over. */
  async abandon(): Promise<void> {
    await this.#local?.proxy.close(0)
  }

  async status(): Promise<ProxyStatus> {
    const found = await this.find()
    const { port = this.port, about = null } = found ?? {}
    return statusOf({ state: this.#stateOf(found), port, about }, this.routing, this.#options)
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
    const connected = await this.routing.connectedPort()
    const fixedUpstream =
      upstream ??
      other?.about.fixedUpstream ??
      (connected === port ? settings.get('proxy-upstream') : null) ??
      null
    const readSettings = (): Promise<Forwarding['settings']> => this.#readSettings(fixedUpstream)
    // A start that is bound to fail must not take the port from one that works.
    if (other) await readSettings()
    await other?.controls.release()

    const proxy = await RunningProxy.start({
      port,
      env,
      fixedUpstream,
      readSettings,
      secret: settings.getOrPut(this.routing.nameForHome('proxy-secret'), randomUUID()),
      onRelease: role && (() => void this.#close(HANDOVER_GRACE_MS)),
      onTraffic: () => this.#options.announce('traffic'),
      onReload: () => void (role === 'stand-in' && this.#leaveIfUnneeded()),
    })
    const isUnlisted = role === 'private' && port === 0
    this.#local = { proxy, role, release: isUnlisted ? undefined : this.#guard(proxy, role) }
    if (isUnlisted) return
    const ports = new Set([
      proxy.port,
      connected ?? proxy.port,
      ...(settings.get('proxy-ports') ?? []),
    ])
    settings.put('proxy-ports', [...ports].slice(0, REMEMBERED_PORTS))
  }

  /** The first death brings the proxy back. The second may be no accident, and restores the config. */
  #guard(proxy: RunningProxy, role: StartOptions['role']): () => void {
    const rescue = ['proxy', 'rescue', '--port', String(proxy.port)]
    const { fixedUpstream } = proxy.about()
    if (role === 'stand-in') rescue.push('--restore')
    else if (fixedUpstream) rescue.push('--upstream', fixedUpstream)
    const dismiss = postGuardian(rescue, this.#options.env)
    const check =
      role === 'stand-in'
        ? setInterval(() => void this.#leaveIfUnneeded(), STAND_IN_CHECK_MS)
        : undefined
    return () => {
      clearInterval(check)
      dismiss()
    }
  }

  async #readSettings(fixedUpstream: string | null): Promise<Forwarding['settings']> {
    const { env, homes, settings } = this.#options
    const upstream = fixedUpstream ?? (await this.routing.read()).original
    const refresh = await readRefresh(refreshSettingPath(env, homes))
    return {
      upstream: upstream === null ? null : parseUpstream(upstream),
      rules: { refresh, dropsAppended: settings.get('proxy-drops-appended') ?? false },
    }
  }

  /** A server of the user's may be next on a port that served once, and its URL is not ours to remove. */
  #forgetIfBorrowed(port: number): void {
    const { settings } = this.#options
    const ports = settings.get('proxy-ports') ?? []
    if (port !== settings.get('proxy-port') && ports.includes(port))
      settings.put(
        'proxy-ports',
        ports.filter((other) => other !== port),
      )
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
    local?.release?.()
    await local?.proxy.close(graceMs)
    this.#options.announce('proxy')
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#turn.then(work).finally(() => this.#options.announce('proxy'))
    this.#turn = result.catch(() => undefined)
    return result
  }
}
