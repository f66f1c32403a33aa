import { Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import { Bodies } from './forwarding/body.ts'
import type { Forwarding } from './forwarding/context.ts'
import { serveControls, type About, type Controls } from './control.ts'
import { Conversations } from './conversations/conversations.ts'
import { startServer, type ProxyServer } from './forwarding/server.ts'
import type { Catalogs, Traffic } from './types.ts'
import { Agents } from './forwarding/upstream.ts'

const LIVE_MS = 10 * 60 * 1000

export interface RunningOptions {
  readonly port: number
  readonly env: Environment
  readonly secret: string
  readonly fixedUpstream: string | null
  /** Set for a stand-in: called when another process wants the port. */
  readonly onRelease?: () => void
  readSettings(): Promise<Forwarding['settings']>
  onTraffic(): void
  onReload(): void
}

/** A proxy that listens in this process. */
export class RunningProxy implements Controls {
  readonly #options: RunningOptions
  readonly #forwarding: { -readonly [Name in keyof Forwarding]: Forwarding[Name] }
  readonly #since = Date.now()
  #server: ProxyServer | undefined

  private constructor(options: RunningOptions, settings: Forwarding['settings']) {
    this.#options = options
    const onTraffic = (): void => options.onTraffic()
    this.#forwarding = {
      settings,
      conversations: new Conversations(),
      agents: new Agents(options.env),
      bodies: new Bodies(),
      onTraffic,
    }
  }

  static async start(options: RunningOptions): Promise<RunningProxy> {
    const settings = await options.readSettings()
    assertNoLoop(settings.upstream, options.port)
    const proxy = new RunningProxy(options, settings)
    proxy.#server = await startServer(
      options.port,
      proxy.#forwarding,
      serveControls(proxy, options.secret),
    )
    return proxy
  }

  get port(): number {
    return this.#server?.port ?? this.#options.port
  }

  about(): About {
    const { settings, conversations } = this.#forwarding
    return {
      pid: process.pid,
      since: this.#since,
      isStandIn: this.#options.onRelease !== undefined,
      fixedUpstream: this.#options.fixedUpstream,
      upstream: settings.upstream?.href ?? null,
      liveConversations: conversations.activeWithin(LIVE_MS),
    }
  }

  traffic(): Traffic {
    return this.#forwarding.conversations.traffic()
  }

  catalogs(key: string): Catalogs {
    return this.#forwarding.conversations.catalogsOf(key)
  }

  refresh(key: string): null {
    this.#forwarding.conversations.refresh(key)
    this.#options.onTraffic()
    return null
  }

  async reload(): Promise<null> {
    const settings = await this.#options.readSettings()
    assertNoLoop(settings.upstream, this.port)
    this.#forwarding.settings = settings
    this.#options.onReload()
    return null
  }

  release(): null {
    this.#options.onRelease?.()
    return null
  }

  async close(graceMs: number): Promise<void> {
    await this.#server?.close(graceMs)
    await this.#forwarding.agents.close()
  }
}

function assertNoLoop(upstream: URL | null, port: number): void {
  if (
    !upstream ||
    Number(upstream.port) !== port ||
    !/^(127\.0\.0\.1|localhost)$/.test(upstream.hostname)
  )
    return
  throw new Failure(
    'bad-upstream',
    `The upstream, ${upstream.origin}, is this proxy itself. Choose another port.`,
  )
}
