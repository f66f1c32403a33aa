const MAX_TOASTS = 3

export interface Toast {
  readonly tone: 'good' | 'danger'
  readonly title: string
  readonly detail?: string
  readonly undo?: () => unknown
}

export class Toasts {
  /** Oldest first. */
  shown = $state.raw<readonly Toast[]>([])

  show(toast: Toast): void {
    this.shown = [...this.shown, toast].slice(-MAX_TOASTS)
  }

  fail(title: string, error: { readonly message: string }): void {
    this.show({ tone: 'danger', title, detail: error.message })
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast)
  }
}
