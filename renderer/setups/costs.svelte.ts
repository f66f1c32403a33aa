import { SvelteMap } from 'svelte/reactivity'
import type { PromptSize, Reply, Setup, Target } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'

/** What each setup would cost for one target. A figure stays on show while it is measured again. */
export class Costs {
  readonly #api: Api
  readonly #known = new SvelteMap<string, Reply<PromptSize>>()
  #round = 0

  constructor(api: Api) {
    this.#api = api
  }

  of(setup: Setup): Reply<PromptSize> | undefined {
    return this.#known.get(keyOf(setup))
  }

  /** One at a time, since each may start Codex. */
  async measure(target: Target, setups: readonly Setup[]): Promise<void> {
    const round = ++this.#round
    for (const setup of setups) {
      const reply = await this.#api.call('setup.cost', { target, name: setup.name })
      if (round !== this.#round) return
      if (reply.ok || reply.error.code !== 'cancelled') this.#known.set(keyOf(setup), reply)
    }
  }

  stop(): void {
    this.#round++
  }
}

function keyOf({ name, savedAt }: Setup): string {
  return `${savedAt} ${name}`
}
