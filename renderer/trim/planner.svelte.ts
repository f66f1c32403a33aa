import type { Input, TrimPlan } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { coalesce } from '../state/coalesce.ts'
import { Resource } from '../state/resource.svelte.ts'

type Request = Input<'trim.plan'>

/** Measures one set of levers at a time. Sets asked for meanwhile give way to the newest. */
export class Planner extends Resource<TrimPlan> {
  /** Keeps the picture up through an error, but with no saving of levers ticked earlier. */
  shown = $state.raw<TrimPlan | null>(null)
  #wanted = $state.raw<Request | null>(null)
  #answered = $state.raw<Request | null>(null)
  readonly #api: Api
  readonly #run = coalesce(async () => {
    const request = this.#wanted
    if (!request) return
    const reply = await this.#api.call('trim.plan', request)
    if (request !== this.#wanted) return
    await this.load(reply)
    this.shown = reply.ok ? reply.value : this.shown && withoutLevers(this.shown)
    this.#answered = request
  })

  constructor(api: Api) {
    super()
    this.#api = api
  }

  /** Whether the plan or error shown answers the newest request. */
  get isCurrent(): boolean {
    return this.#wanted === this.#answered
  }

  ask(request: Request): void {
    this.#wanted = request
    void this.#run()
  }
}

function withoutLevers(plan: TrimPlan): TrimPlan {
  return { ...plan, ids: [], after: plan.before, savedBytes: 0, savedTokens: 0 }
}
