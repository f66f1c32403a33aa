import type { Input, Outputs, Reply, Stack, Target } from '../../main/api/types.ts'
import type { Api } from './api.svelte.ts'
import { Resource } from './resource.svelte.ts'

/** The prompt of the chosen target, kept current. */
export class StackStore extends Resource<Stack> {
  target = $state.raw<Target>({ project: null, model: null, profile: null })
  readonly #api: Api
  #reads = 0

  constructor(api: Api) {
    super()
    this.#api = api
  }

  async open(target: Target): Promise<void> {
    this.target = target
    void this.#read({ accept: 'last' })
    await Promise.all([this.refresh(), this.#api.call('stack.watch', { target })])
    // An edit made between the measurement and the start of the watch was not announced.
    await this.recheck()
  }

  refresh(): Promise<void> {
    return this.#read({ accept: 'current' })
  }

  /** A refresh on suspicion alone, which must not discard a measurement that the user asked for. */
  async recheck(): Promise<void> {
    if (this.value && !this.isLoading && !this.value.mcp.started) await this.refresh()
  }

  measure(options: { startMcp: boolean }): Promise<void> {
    return this.#read({ accept: 'fresh', ...options })
  }

  /** Shows the stack that a write returns, without asking for it again. */
  async adopt(write: Promise<Reply<Outputs['toggle.set']>>, target: Target): Promise<void> {
    const reads = this.#reads
    const reply = await write
    if (!reply.ok || target !== this.target) return this.refresh()
    await this.load({ ok: true, value: reply.value.stack })
    // A read that overlapped the write may have been prompted by a later edit.
    if (reads !== this.#reads) void this.refresh()
  }

  #read(how: Omit<Input<'stack.read'>, 'target'>): Promise<void> {
    this.#reads++
    return this.load(this.#api.call('stack.read', { target: this.target, ...how }))
  }

  /** Whether this is the problem that a view's header tells, so that its parts need not repeat it. */
  isProblem(message: string): boolean {
    return message === this.value?.problem?.message
  }
}
