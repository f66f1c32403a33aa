import type { FeatureList, Outputs } from '../../main/api/types.ts'
import { Resource } from '../state/resource.svelte.ts'
import type { Workspace } from '../state/workspace.ts'

const CHANGES_SEARCHED = 100

/** What the palette lists beyond the stores that are always current. No lever is tried. */
export class Sources {
  readonly features = new Resource<FeatureList>()
  readonly levers = new Resource<Outputs['palette.levers']>()
  readonly history = new Resource<Outputs['history.list']>()
  isRead = $state(false)
  readonly failure = $derived(
    (this.features.error ?? this.levers.error ?? this.history.error)?.message,
  )

  constructor(workspace: Workspace) {
    void this.#read(workspace)
  }

  async #read({ api, changes, instructions, setups, stack }: Workspace): Promise<void> {
    // A switch that is still being written would be listed as it was.
    await changes.settled()
    const { target } = stack
    await Promise.all([
      this.features.load(api.call('features.read', { target })),
      this.levers.load(api.call('palette.levers', { target })),
      this.history.load(api.call('history.list', { limit: CHANGES_SEARCHED })),
      stack.value ?? stack.refresh(),
      instructions.saved.value ?? instructions.read(),
      setups.read(),
    ])
    this.isRead = true
  }
}
