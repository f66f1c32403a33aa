import type { ErrorReport, Reply } from '../../main/api/types.ts'

/** The newest answer to a question that is asked again and again. A late reply never wins. */
export class Resource<Value> {
  value = $state.raw<Value | null>(null)
  error = $state.raw<ErrorReport | null>(null)
  /** Whether the newest request is still unanswered. */
  isLoading = $state(false)
  #asked = 0
  #shown = 0

  async load(request: Promise<Reply<Value>> | Reply<Value>): Promise<void> {
    const ticket = ++this.#asked
    this.isLoading = true
    const reply = await request
    if (ticket === this.#asked) this.isLoading = false
    if (ticket < this.#shown || (!reply.ok && reply.error.code === 'cancelled')) return
    this.#shown = ticket
    this.value = reply.ok ? reply.value : null
    this.error = reply.ok ? null : reply.error
  }
}
