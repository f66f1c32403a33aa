import type { LucideIcon } from '@lucide/svelte'
import type { Family, UntriedLever } from '../../main/api/types.ts'

export interface Command {
  readonly group: string
  readonly name: string
  /** A key or a path, which is searched too. */
  readonly detail?: string
  readonly icon: LucideIcon | Family
  readonly state?: { readonly label: string; readonly tone: 'neutral' | 'good' | 'warning' }
  readonly caution?: string
  readonly shortcut?: string
  /** What Enter does, such as "opens it". */
  readonly effect: string
  /** The safety lever that it would apply, which has to be confirmed first. */
  readonly asksAbout?: UntriedLever
  readonly run: () => unknown
}
