import type { TargetWatch } from '../stack/live.ts'
import { cancelled } from '../platform/shared-work.ts'
import type { CallName, Input } from './contract.ts'
import type { Announcement } from './protocol.ts'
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
  /** Only a page has one; a command reads once and leaves. */
  watch: TargetWatch | undefined
  /** The switch that was used last. */
  lastToggle: string | undefined
  readonly #closed = new AbortController()
  readonly #newest = new Map<string, AbortController>()

  constructor(services: Services, announce: Client['announce'], announceToAll: Client['announce']) {
    this.services = services
    this.announce = announce
    this.announceToAll = announceToAll
  }

  get closed(): AbortSignal {
    return this.#closed.signal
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
    await this.watch?.close()
  }
}
