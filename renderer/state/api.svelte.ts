import type { Announcement, Bridge, CallName, Input, Outputs, Reply } from '../../main/api/types.ts'

/** These replies can be megabytes, so parsing one and drawing it each get a task. */
const BULKY: readonly CallName[] = ['audit.read', 'audit.report', 'skills.read']

/** The contract, typed, over whichever transport this page has. */
export class Api {
  isLost = $state(false)
  /** The user removed the installation from this page, so its host quits on purpose. */
  isRemoved = $state(false)
  readonly #bridge: Bridge

  constructor(connect: (onLost: () => void) => Bridge) {
    this.#bridge = connect(() => (this.isLost = true))
  }

  async call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Reply<Outputs[Name]>> {
    const reply = await this.#bridge.call(name, input)
    if (BULKY.includes(name)) await new Promise((resolve) => setTimeout(resolve))
    return reply as Reply<Outputs[Name]>
  }

  /** Returns the function that ends the subscription. */
  on(changed: Announcement['changed'], react: (announcement: Announcement) => unknown): () => void {
    return this.#bridge.listen((announcement) => {
      if (announcement.changed === changed) react(announcement)
    })
  }
}
