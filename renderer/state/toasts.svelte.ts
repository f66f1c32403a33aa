const MAX_TOASTS = 3

export interface Toast {
  readonly tone: 'good' | 'danger'
  readonly title: string
  readonly detail?: string
  /** The change that `undo` takes back. */
  readonly changeId?: number
  readonly undo?: () => unknown
}

export class Toasts {
  /** Oldest first. */
  shown = $state.raw<readonly Toast[]>([])
  /** A modal dialog makes the page inert, so it shows the toasts itself. */
  isInDialog = $state(false)

  show(toast: Toast): void {
    this.shown = [...this.shown, toast].slice(-MAX_TOASTS)
  }

  fail(title: string, error: { readonly message: string }): void {
    this.show({ tone: 'danger', title, detail: error.message })
  }

  dismiss(toast: Toast): void {
    this.dismissAll((other) => other === toast)
  }

  dismissAll(isOver: (toast: Toast) => boolean): void {
    this.shown = this.shown.filter((toast) => !isOver(toast))
  }
}
