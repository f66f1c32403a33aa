import { SvelteMap } from 'svelte/reactivity'
import type { Difference, Reply, Target, Toggle } from '../../main/api/types.ts'
import { onOff } from '../shared/format.ts'
import type { Api } from '../state/api.svelte.ts'

const MEASUREMENTS_AT_ONCE = 2

/** What flipping each toggle would do. An earlier figure stays until its successor arrives. */
export class Effects {
  readonly #api: Api
  readonly #replies = new SvelteMap<string, Reply<Difference>>()
  #waiting: { target: Target; toggle: Toggle }[] = []
  #running = 0
  #round = 0

  constructor(api: Api) {
    this.#api = api
  }

  of(toggle: Toggle): Reply<Difference> | undefined {
    return this.#replies.get(keyOf(toggle))
  }

  measure(target: Target, toggles: readonly Toggle[]): void {
    this.stop()
    this.#waiting = toggles.map((toggle) => ({ target, toggle }))
    while (this.#running < MEASUREMENTS_AT_ONCE && this.#waiting.length > 0) void this.#work()
  }

  stop(): void {
    this.#round++
    this.#waiting = []
  }

  async #work(): Promise<void> {
    this.#running++
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) {
      const round = this.#round
      const reply = await this.#api.call('toggle.effect', { target: job.target, id: job.toggle.id })
      const isCancelled = !reply.ok && reply.error.code === 'cancelled'
      if (round === this.#round && !isCancelled) this.#replies.set(keyOf(job.toggle), reply)
    }
    this.#running--
  }
}

/** A figure for turning a flag on says nothing once the flag is on. */
function keyOf(toggle: Toggle): string {
  return `${toggle.id} ${flippedState(toggle)}`
}

/** The state whose effect is measured: the opposite of what config.toml gives. */
export function flippedState({ isOn }: Toggle): 'on' | 'off' {
  return onOff(!isOn)
}
