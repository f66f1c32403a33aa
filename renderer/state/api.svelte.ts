import type { Announcement, Bridge, CallName, Input, Outputs, Reply } from '../../main/api/types.ts'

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
    const reply = (await this.#bridge.call(name, input)) as Reply<Outputs[Name]>
    if (!reply.ok) return reply
    // A part is of the same kind as the field that it continues.
    const fields = reply.value as unknown as Record<string, { concat(part: unknown): never }>
    for (const id of reply.rest ?? []) {
      const piece = await this.call('reply.piece', { id })
      if (!piece.ok) return piece
      const { field, part } = piece.value
      fields[field] = fields[field]!.concat(part)
    }
    return reply
  }

  /** Returns the function that ends the subscription. */
  on(changed: Announcement['changed'], react: (announcement: Announcement) => unknown): () => void {
    return this.#bridge.listen((announcement) => {
      if (announcement.changed === changed) react(announcement)
    })
  }
}
