import { cancelled } from '../platform/shared-work.ts'
import { StateWatch, type WatchPoints } from '../platform/state-watch.ts'
import type { Progress } from '../platform/worker.ts'
import type { Target } from '../stack/types.ts'
import type { CallName, Input } from './contract.ts'
import { Pieces } from './pieces.ts'
import type { Announcement, Caller } from './protocol.ts'
import type { Services } from './services.ts'
import type { Outputs } from './types.ts'

export type Handlers<Name extends CallName> = {
  readonly [N in Name]: (input: Input<N>, client: Client) => Outputs[N] | Promise<Outputs[N]>
}

/** One connection's own state, and its way to everything that is shared. */
export class Client {
  readonly services: Services
  readonly announce: (announcement: Announcement) => void
  readonly announceToAll: (announcement: Announcement) => void
  readonly caller: Caller
  readonly pieces = new Pieces()
  /** The switch that was used last. */
  lastToggle: string | undefined
  watched: { readonly target: Target; readonly started: Promise<void> } | undefined
  readonly #closed = new AbortController()
  readonly #watches = new Map<Announcement['changed'], StateWatch>()
  readonly #newest = new Map<string, AbortController>()

  constructor(
    services: Services,
    announce: Client['announce'],
    announceToAll: Client['announce'],
    caller: Caller,
  ) {
    this.caller = caller
    this.services = services
    this.announce = announce
    this.announceToAll = announceToAll
  }

  get closed(): AbortSignal {
    return this.#closed.signal
  }

  /** A page watches; a command reads once and leaves. */
  get isWatching(): boolean {
    return this.#watches.size > 0
  }

  /** From now on, announces `changed` whenever the state that `look` gives does. */
  async watch(changed: Announcement['changed'], look: () => Promise<WatchPoints>): Promise<void> {
    if (this.closed.aborted) return
    const earlier = this.#watches.get(changed)
    const watch = new StateWatch(look, () => this.announce({ changed }))
    this.#watches.set(changed, watch)
    await Promise.all([earlier?.close(), watch.check()])
  }

  progressOf(call: CallName): Progress {
    return (done, total) => this.announce({ changed: 'progress', progress: { call, done, total } })
  }

  /** A signal for new work of one kind. It cancels the earlier work of that kind. */
  supersede(kind: string): AbortSignal {
    this.#newest.get(kind)?.abort(cancelled())
    const controller = new AbortController()
    this.#newest.set(kind, controller)
    return AbortSignal.any([controller.signal, this.closed])
  }

  async close(): Promise<void> {
    this.#closed.abort(cancelled())
    await Promise.all([...this.#watches.values()].map((watch) => watch.close()))
  }
}
