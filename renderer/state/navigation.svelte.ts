export type ViewId =
  | 'prompt'
  | 'project'
  | 'skills'
  | 'hooks'
  | 'sessions'
  | 'provenance'
  | 'trim'
  | 'setups'
  | 'proxy'
  | 'features'
  | 'history'
  | 'settings'

export class Navigation {
  view = $state<ViewId>('prompt')
  /** What is selected in each view. It outlives the view, and lets one view link into another. */
  readonly selected = $state<Partial<Record<ViewId, string>>>({})

  open(view: ViewId, item?: string): void {
    this.view = view
    if (item !== undefined) this.selected[view] = item
  }
}
