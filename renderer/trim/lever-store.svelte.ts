import type { ErrorReport, LeverList, PromptChanged, Reply, Target } from '../../main/api/types.ts'
import { coalesce } from '../state/coalesce.ts'
import type { Workspace } from '../state/workspace.ts'

/** The levers of one target. An earlier figure stays until its successor arrives. */
export class LeverStore {
  list = $state.raw<LeverList | null>(null)
  error = $state.raw<ErrorReport | null>(null)
  /** Null unless a measurement is under way. */
  progress = $state.raw<{ readonly done: number; readonly total: number | null } | null>(null)
  /** Consent covers the servers that the user saw, so the next reading ends it. */
  startsMcp = $state(false)
  readonly levers = $derived(this.list?.levers ?? [])
  readonly target: Target
  readonly #workspace: Workspace
  readonly #onwrite: () => void
  #round = 0
  #isClosed = false

  /** `onwrite` runs after each change made here, and after its undo. */
  constructor(workspace: Workspace, onwrite: () => void) {
    this.#onwrite = onwrite
    this.#workspace = workspace
    this.target = workspace.stack.target
  }

  /** `ids` narrows the list to those levers. */
  async measure({
    startMcp = false,
    ids,
  }: { startMcp?: boolean; ids?: string[] } = {}): Promise<void> {
    // A toast's Undo outlives the view, and must not cancel the measurement of the next one.
    if (this.#isClosed) return
    const round = ++this.#round
    this.startsMcp = startMcp
    this.progress = { done: 0, total: null }
    this.error = null
    const ask = (accept: 'known' | 'all') =>
      this.#workspace.api.call('trim.levers', { target: this.target, accept, ids, startMcp })
    const showKnown = coalesce(async () => {
      const reply = await ask('known')
      if (reply.ok && round === this.#round && this.progress) this.#show(reply.value)
    })
    const unsubscribe = this.#workspace.api.on('progress', ({ progress }) => {
      if (progress?.call !== 'trim.levers' || round !== this.#round) return
      this.progress = progress
      void showKnown()
    })
    const reply = await ask('all')
    unsubscribe()
    if (round !== this.#round) return
    this.progress = null
    if (reply.ok) this.list = reply.value
    else this.error = reply.error
  }

  close(): void {
    // An empty list takes the place of the one being measured, which frees the cores.
    if (this.progress) void this.measure({ ids: [] })
    this.#isClosed = true
  }

  apply(ids: readonly string[], revision?: string): Promise<void> {
    return this.#write(ids, true, (target) =>
      this.#workspace.api.call('trim.apply', { target, ids: [...ids], revision }),
    )
  }

  release(id: string): Promise<void> {
    return this.#write([id], false, (target) =>
      this.#workspace.api.call('trim.release', { target, id }),
    )
  }

  async #write(
    ids: readonly string[],
    isApplied: boolean,
    send: (target: Target) => Promise<Reply<PromptChanged>>,
  ): Promise<void> {
    const { changes, toasts } = this.#workspace
    // The toast does not wait for the levers to be measured again.
    const reply = await changes.write(send, () => void this.#onwrite())
    if (!reply.ok) return toasts.fail('Nothing was changed', reply.error)
    const levers = this.levers.map((one) => (ids.includes(one.id) ? { ...one, isApplied } : one))
    this.list &&= { ...this.list, levers }
  }

  #show(known: LeverList): void {
    const earlier = this.levers.filter(({ id }) => !known.levers.some((lever) => lever.id === id))
    this.list = { ...(this.list ?? known), levers: [...known.levers, ...earlier] }
  }
}
