import type { Setup, Setups } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { coalesce } from '../state/coalesce.ts'
import { Resource } from '../state/resource.svelte.ts'

/** The saved setups, and how the live state stands to each. */
export class SetupsStore extends Resource<Setups> {
  /** The setup whose use is being previewed, wherever that was asked for. */
  previewed = $state.raw<Setup | null>(null)
  readonly all = $derived(this.value?.setups ?? [])
  readonly current = $derived(this.all.find(({ name }) => name === this.value?.current))
  readonly read: () => Promise<void>

  constructor(api: Api) {
    super()
    this.read = coalesce(() => this.load(api.call('setups.read', {})))
    for (const changed of ['setups', 'instructions'] as const) api.on(changed, this.read)
  }
}
