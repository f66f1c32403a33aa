import { SvelteMap } from 'svelte/reactivity'
import type { Input, Target, Toggle } from '../../main/api/types.ts'
import type { Api } from './api.svelte.ts'
import type { ChangeQueue } from './change-queue.ts'
import type { StackStore } from './stack-store.svelte.ts'
import type { Toasts } from './toasts.svelte.ts'

type Value = Input<'toggle.set'>['value']

/** A view that shows toggles from a reading of config.toml other than the stack's. */
export interface ToggleSource {
  revision(): string | null | undefined
  reload(): Promise<void>
}

/** Writes toggles one at a time, so that each carries the revision left by the one before. */
export class ToggleWriter {
  readonly #api: Api
  readonly #stack: StackStore
  readonly #changes: ChangeQueue
  readonly #toasts: Toasts
  readonly #wishes = new SvelteMap<string, { readonly isOn: boolean }>()

  constructor(api: Api, stack: StackStore, changes: ChangeQueue, toasts: Toasts) {
    this.#api = api
    this.#stack = stack
    this.#changes = changes
    this.#toasts = toasts
  }

  isOn(toggle: Toggle): boolean {
    return this.#wishes.get(toggle.id)?.isOn ?? toggle.isOn
  }

  set(toggle: Toggle, value: Value, source?: ToggleSource): void {
    const { id } = toggle
    const wish = { isOn: value === 'default' ? toggle.byDefault : value === 'on' }
    this.#wishes.set(id, wish)
    const send = (target: Target) => {
      const revision = (source?.revision() ?? this.#stack.value?.config.revision) || undefined
      return this.#api.call('toggle.set', { target, id, value, revision })
    }
    void this.#changes
      .write(send, () => source?.reload())
      .then((reply) => {
        if (this.#wishes.get(id) === wish) this.#wishes.delete(id)
        if (!reply.ok) this.#toasts.fail(`Could not change ${toggle.key}`, reply.error)
      })
  }
}
