import type { Input, SkillsWhatIf } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { Resource } from '../state/resource.svelte.ts'

type Question = Input<'skills.whatIf'>

/** Follows typing and dragging with one question under way, then the newest of those that wait. */
export class Forecast extends Resource<SkillsWhatIf> {
  readonly #api: Api
  #next: Question | null = null
  #isAsking = false

  constructor(api: Api) {
    super()
    this.#api = api
  }

  ask(question: Question): void {
    this.#next = question
    if (!this.#isAsking) void this.#work()
  }

  async #work(): Promise<void> {
    this.#isAsking = true
    while (this.#next) {
      const question = this.#next
      this.#next = null
      await this.load(await this.#api.call('skills.whatIf', question))
    }
    this.#isAsking = false
  }
}
