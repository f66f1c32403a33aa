import type { Draft } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import type { Toasts } from '../state/toasts.svelte.ts'

const KEEP_AFTER_MS = 250

type DraftId = Pick<Draft, 'kind' | 'key'>

const without = (drafts: readonly Draft[], { kind, key }: DraftId) =>
  drafts.filter((draft) => draft.kind !== kind || draft.key !== key)

/** Unsaved edits, copied to disk as they are made so that they outlive a crash. */
export class Drafts {
  all = $state.raw<readonly Draft[]>([])
  readonly #api: Api
  readonly #toasts: Toasts
  #unwritten: readonly Draft[] = []
  #timer: ReturnType<typeof setTimeout> | undefined
  #isFailing = false

  constructor(api: Api, toasts: Toasts) {
    this.#api = api
    this.#toasts = toasts
  }

  async restore(): Promise<void> {
    const reply = await this.#api.call('drafts.read', {})
    if (reply.ok) this.all = [...this.all.reduce(without, reply.value), ...this.all]
    else this.#toasts.fail('Earlier drafts could not be read', reply.error)
  }

  keep(draft: Draft): void {
    this.all = [...without(this.all, draft), draft]
    this.#unwritten = [...without(this.#unwritten, draft), draft]
    // Not restarted by later edits, or steady typing would never reach the disk.
    this.#timer ??= setTimeout(() => this.flush(), KEEP_AFTER_MS)
  }

  drop({ kind, key }: DraftId): void {
    this.all = without(this.all, { kind, key })
    this.#unwritten = without(this.#unwritten, { kind, key })
    void this.#api.call('draft.drop', { kind, key })
  }

  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const draft of this.#unwritten) void this.#write(draft)
    this.#unwritten = []
  }

  async #write(draft: Draft): Promise<void> {
    const reply = await this.#api.call('draft.keep', draft)
    if (!reply.ok && !this.#isFailing)
      this.#toasts.fail('This draft would not survive a crash', reply.error)
    this.#isFailing = !reply.ok
  }
}
