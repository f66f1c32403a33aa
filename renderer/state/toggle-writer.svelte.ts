import { SvelteMap } from 'svelte/reactivity'
import type { Input, PromptChanged, Toggle } from '../../main/api/types.ts'
import { formatDifference } from '../shared/format.ts'
import type { Api } from './api.svelte.ts'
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
  readonly #toasts: Toasts
  readonly #wishes = new SvelteMap<string, { readonly isOn: boolean }>()
  #queue = Promise.resolve()

  constructor(api: Api, stack: StackStore, toasts: Toasts) {
    this.#api = api
    this.#stack = stack
    this.#toasts = toasts
  }

  isOn(toggle: Toggle): boolean {
    return this.#wishes.get(toggle.id)?.isOn ?? toggle.isOn
  }

  set(toggle: Toggle, value: Value, source?: ToggleSource): void {
    const { id } = toggle
    const { target } = this.#stack
    const wish = { isOn: value === 'default' ? toggle.byDefault : value === 'on' }
    this.#wishes.set(id, wish)
    this.#enqueue(async () => {
      const revision = (source?.revision() ?? this.#stack.value?.config.revision) || undefined
      const write = this.#api.call('toggle.set', { target, id, value, revision })
      await this.#stack.adopt(write, target)
      await source?.reload()
      if (this.#wishes.get(id) === wish) this.#wishes.delete(id)
      const reply = await write
      if (reply.ok) this.#report(reply.value, source)
      else this.#toasts.fail('Nothing was changed', reply.error)
    })
  }

  #report({ changeId, summary, difference }: PromptChanged, source?: ToggleSource): void {
    if (changeId === null) return
    this.#toasts.show({
      tone: 'good',
      title: summary,
      detail: `${difference ? formatDifference(difference) : 'Not measured'}. Applies to new sessions.`,
      undo: () => this.#enqueue(() => this.#undo(changeId, source)),
    })
  }

  async #undo(id: number, source?: ToggleSource): Promise<void> {
    const reply = await this.#api.call('history.undo', { id })
    await Promise.all([this.#stack.refresh(), source?.reload()])
    if (reply.ok) this.#toasts.show({ tone: 'good', title: reply.value.summary })
    else this.#toasts.fail('Could not undo', reply.error)
  }

  #enqueue(job: () => Promise<void>): void {
    this.#queue = this.#queue.then(job).catch(reportError)
  }
}
