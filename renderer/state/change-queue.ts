import type { PromptChanged, Reply, Target } from '../../main/api/types.ts'
import { formatDifference } from '../shared/format.ts'
import type { Api } from './api.svelte.ts'
import type { StackStore } from './stack-store.svelte.ts'
import type { Toasts } from './toasts.svelte.ts'

/** Reads again whatever shows the written files, apart from the stack. */
type Reload = () => Promise<void> | undefined

/** Writes to the prompt one at a time, and reports each with its measured difference and Undo. */
export class ChangeQueue {
  readonly #api: Api
  readonly #stack: StackStore
  readonly #toasts: Toasts
  #queue: Promise<unknown> = Promise.resolve()

  constructor(api: Api, stack: StackStore, toasts: Toasts) {
    this.#api = api
    this.#stack = stack
    this.#toasts = toasts
  }

  /** Resolves once the page shows the outcome. Reporting a refusal is left to the caller. */
  write<Value extends PromptChanged>(
    send: (target: Target) => Promise<Reply<Value>>,
    reload: Reload,
  ): Promise<Reply<Value>> {
    const { target } = this.#stack
    // An earlier refusal would read as the answer to this attempt.
    this.#toasts.dismissAll(({ tone }) => tone === 'danger')
    return this.#enqueue(async () => {
      const write = send(target)
      await this.#stack.adopt(write, target)
      await reload()
      const reply = await write
      if (reply.ok) this.#report(reply.value, reload)
      return reply
    })
  }

  /** Resolves once the writes asked for so far are over. */
  async settled(): Promise<void> {
    await this.#queue
  }

  undo(changeId: number, reload: Reload): Promise<void> {
    this.#toasts.dismissAll((toast) => toast.changeId === changeId)
    return this.#enqueue(() => this.#undo(changeId, reload))
  }

  #report({ changeId, summary, difference }: PromptChanged, reload: Reload): void {
    if (changeId === null) return
    this.#toasts.show({
      tone: 'good',
      title: summary,
      detail: `${difference ? formatDifference(difference) : 'Not measured'}. Applies to new sessions.`,
      changeId,
      undo: () => this.undo(changeId, reload),
    })
  }

  async #undo(id: number, reload: Reload): Promise<void> {
    const reply = await this.#api.call('history.undo', { id })
    await Promise.all([this.#stack.refresh(), reload()])
    if (reply.ok) this.#toasts.show({ tone: 'good', title: reply.value.summary })
    else this.#toasts.fail('Could not undo', reply.error)
  }

  #enqueue<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(job)
    this.#queue = result.catch(reportError)
    return result
  }
}
