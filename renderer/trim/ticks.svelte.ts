import { SvelteMap } from 'svelte/reactivity'
import type { Lever } from '../../main/api/types.ts'

/** The user's choices, kept apart from the levers so that no measurement can overrule them. */
export class Ticks {
  readonly #choices = new SvelteMap<string, boolean>()
  #followsSuggestions = $state(true)

  get isUntouched(): boolean {
    return this.#followsSuggestions && this.#choices.size === 0
  }

  has({ id, isApplied, isPreselected }: Lever): boolean {
    return !isApplied && (this.#choices.get(id) ?? (this.#followsSuggestions && isPreselected))
  }

  set({ id }: Lever, isTicked: boolean): void {
    this.#choices.set(id, isTicked)
  }

  reset(to: 'suggested' | 'none'): void {
    this.#choices.clear()
    this.#followsSuggestions = to === 'suggested'
  }
}
