import type { Announcement, Bridge, CallName, Input, Outputs, Reply } from '../../main/api/types.ts'

/** The contract, typed, over whichever transport this page has. */
export class Api {
  isLost = $state(false)
  readonly #bridge: Bridge

  constructor(connect: (onLost: () => void) => Bridge) {
    this.#bridge = connect(() => (this.isLost = true))
  }

  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Reply<Outputs[Name]>> {
    return this.#bridge.call(name, input) as Promise<Reply<Outputs[Name]>>
  }

  /** Returns the function that ends the subscription. */
  on(changed: Announcement['changed'], react: (announcement: Announcement) => unknown): () => void {
    return this.#bridge.listen((announcement) => {
      if (announcement.changed === changed) react(announcement)
    })
  }
}
